import { html } from 'hono/html';
import type { ResultSummary } from '../model/classroom.ts';
import { percentOf } from '../score/points.ts';
import type { Html } from '../support/html.ts';
import { count } from '../support/words.ts';

export interface Bar {
  label: string;
  students: number;
  /** Of the longest bar, from 0 to 1. */
  length: number;
}

const TEXT_WIDTH = 24;
const ROW_HEIGHT = 24;
/** Percentages of the chart's width, so that the bars shrink on a phone and the words do not. */
const LABELS_END = 22;
const LONGEST_BAR = 64;

/** Bands of ten percent, the best first. None where there are no marks. */
export function distribution(marked: ResultSummary[]): Bar[] {
  const bands = marked.flatMap(({ score, maxScore }) => {
    const percent = percentOf(score ?? 0, maxScore);
    return percent === undefined ? [] : [Math.min(10, Math.max(0, Math.floor(percent / 10)))];
  });
  if (bands.length === 0) return [];
  const counts = Array.from({ length: 11 }, (_, band) => bands.filter((each) => each === band).length);
  const most = Math.max(...counts);
  return counts
    .map((students, band) => ({
      label: band === 10 ? '100%+' : `${band * 10}–${band * 10 + 9}%`,
      students,
      length: students / most,
    }))
    .reverse();
}

export function textChart(bars: Bar[]): string {
  return bars
    .map(
      ({ label, students, length }) =>
        `${label.padStart(6)} │${'█'.repeat(Math.ceil(length * TEXT_WIDTH))} ${students}`,
    )
    .join('\n');
}

export function svgChart(bars: Bar[]): Html {
  const words = bars.map(({ label, students }) => `${label}: ${count(students, 'student')}`).join('; ');
  const rows = bars.map(({ label, students, length }, index) => {
    const y = index * ROW_HEIGHT;
    const width = Math.ceil(length * LONGEST_BAR * 10) / 10;
    return html`<text x="${LABELS_END}%" dx="-8" y="${y + 17}" text-anchor="end">${label}</text><rect x="${LABELS_END}%" y="${y + 3}" width="${width}%" height="18" rx="2"/><text x="${(LABELS_END + width).toFixed(1)}%" dx="6" y="${y + 17}">${students}</text>`;
  });
  return html`<svg role="img" aria-labelledby="chart-title" aria-describedby="chart-words" width="100%" height="${bars.length * ROW_HEIGHT}"><title id="chart-title">Distribution of marks</title><desc id="chart-words">${words}</desc>\n${rows}</svg>\n`;
}
