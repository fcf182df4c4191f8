import type { ResultSummary } from '../model/classroom.ts';
import { compareText, groupBy } from '../support/lists.ts';
import { bullets, count } from '../support/words.ts';
import type { Tally } from './tally.ts';
import { section, sentence, studentLinks } from './words.ts';

const MAX_GROUPS = 300;

const REPAIR_ADVICE = 'One slip cost these every test. A repaired copy in `repairs/` is graded instead:';

const WITHOUT_MARK = [
  {
    status: 'needs-attention',
    heading: 'A person must look',
    advice:
      'These have no mark, which is not a zero. Put a repaired copy in `repairs/`, or enter an override.',
  },
  {
    status: 'grader-fault',
    heading: 'Grader faults',
    advice: 'These have no mark, through no fault of the students. Run the same command again.',
  },
  { status: 'missing', heading: 'Missing', advice: 'No work was found for these, so they have no mark.' },
] as const;

export function attentionSection(
  summaries: ResultSummary[],
  { unbuilt }: Tally,
  notices: string[],
): string[] {
  const due = summaries.filter(({ excused }) => !excused);
  const broken = due.filter(({ folder, override }) => unbuilt.has(folder) && !override);
  const blocks = [
    ...WITHOUT_MARK.flatMap(({ status, heading, advice }) => {
      const students = due.filter((summary) => summary.status === status);
      if (students.length === 0) return [];
      const reasons = grouped(students, ({ reason }) => [reason || 'No reason was recorded.']);
      return [`### ${heading} (${students.length})`, advice, ...reasons];
    }),
    ...section(
      `### Does not build (${broken.length})`,
      broken.length > 0 ? [`${REPAIR_ADVICE} ${studentLinks(broken)}`] : [],
    ),
    ...section(
      '### Flags',
      grouped(due, ({ flags }) => flags),
    ),
    ...section('### Notices', notices.length > 0 ? [bullets(notices.map(sentence), MAX_GROUPS)] : []),
  ];
  return section('## Who needs attention', blocks.length > 0 ? blocks : ['Nobody.']);
}

/** Each text once, with everyone to whom it applies. */
function grouped(summaries: ResultSummary[], textsOf: (summary: ResultSummary) => string[]): string[] {
  const items = [...groupBy(summaries, textsOf)]
    .sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareText(a, b))
    .map(
      ([text, group]) => `${sentence(text)}\n  - ${count(group.length, 'student')}: ${studentLinks(group)}`,
    );
  return items.length > 0 ? [bullets(items, MAX_GROUPS)] : [];
}
