import type { Result } from '../../model/result.ts';
import type { SourceLocation } from '../../model/source.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import { clip, count } from '../../support/words.ts';
import { terminalText } from '../escape.ts';
import { renderReport } from '../markdown.ts';
import { studentView } from '../student-view.ts';
import { NO_MARK_YET } from '../summary.ts';
import { type Case, casesOf } from './cases.ts';

/** GitHub drops a step's whole summary when it is larger. */
export const SUMMARY_BYTES = MEGABYTE;
const MOST_ANNOTATIONS = 10;
const MAX_ANNOTATION = 3000;
const CUT_NOTICE = '**The report is cut short here. `report.md` has all of it.**\n';

/** The report within `room` bytes. It is cut between blocks, so that no student text leaves its fence. */
export function renderJobSummary(result: Result, room: number): string {
  const report = renderReport(result);
  if (Buffer.byteLength(report) <= room) return report;
  let left = room - CUT_NOTICE.length;
  if (left < 0) return '';
  let kept = '';
  let block = '';
  let openFence: string | undefined;
  for (const line of report.split('\n')) {
    left -= Buffer.byteLength(line) + 1;
    if (left < 0) break;
    block += `${line}\n`;
    if (openFence === undefined) openFence = /^ *(`{3,})[^`]*$/.exec(line)?.[1];
    else if (line.trim() === openFence) openFence = undefined;
    if (line === '' && openFence === undefined) [kept, block] = [kept + block, ''];
  }
  return kept + CUT_NOTICE;
}

/** Workflow commands, one a line. `pathOf` gives a file's path in the repository, if it has one. */
export function renderAnnotations(
  result: Result,
  pathOf: (location: SourceLocation) => string | undefined,
): string[] {
  const view = studentView(result);
  if (view.status !== 'graded')
    return [command('warning', { title: 'No mark yet' }, NO_MARK_YET[view.status])];
  const failures = distinctFailures(casesOf(view));
  const shown = failures.slice(0, MOST_ANNOTATIONS).map(({ name, details, location }) => {
    const file = location && pathOf(location);
    const place = location && file ? { file, line: String(location.line) } : undefined;
    return command('error', { ...place, title: name }, details);
  });
  const rest = failures.length - shown.length;
  const notice = `The job summary tells of ${count(rest, 'more failure')}.`;
  return rest > 0 ? [...shown, command('notice', { title: 'More failures' }, notice)] : shown;
}

/** One failure for each line of the student's code, then those that have no line. */
function distinctFailures(cases: Case[]): Case[] {
  const failed = cases.filter(({ state }) => state === 'failed');
  const byPlace = new Map<string, Case>();
  for (const one of failed) {
    const place = one.location && `${one.location.file}:${one.location.line}`;
    if (place && !byPlace.has(place)) byPlace.set(place, one);
  }
  return [...byPlace.values(), ...failed.filter(({ location }) => !location)];
}

function command(level: string, properties: Record<string, string>, message: string): string {
  const written = Object.entries(properties).map(
    ([name, value]) => `${name}=${terminalText(value).replace(/[%:,]/g, encodeURIComponent)}`,
  );
  const text = clip(message.split('\n').map(terminalText).join('\n'), MAX_ANNOTATION);
  return `::${level} ${written.join(',')}::${text.replace(/[%\n]/g, encodeURIComponent)}`;
}
