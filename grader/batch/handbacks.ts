// What may go back to each student of a graded class. It takes no lock and writes nothing.
import { readFileSync } from 'node:fs';
import type { Handback } from '../model/classroom.ts';
import { idsOf } from '../roster/match.ts';
import { UsageError } from '../support/errors.ts';
import { groupBy } from '../support/lists.ts';
import { openStored } from './batch.ts';
import { type Publisher, stillPublished } from './publish.ts';
import type { ClassMember } from './store/graded.ts';
import { pathsOf } from './store/student-files.ts';

const UNMARKED = {
  missing: 'nothing was handed in',
  'needs-attention': 'the work needs attention',
  'grader-fault': 'the grader failed',
};

export async function readHandbacks(out: string): Promise<Handback[]> {
  const { publisher, graded } = await openStored({ out });
  if (graded.misread) throw new UsageError(graded.misread);
  const handIns = groupBy(graded.handIns, ({ students }) => students.map(({ id }) => id));
  return graded.enrolments.map((enrolment) => {
    const own = idsOf(enrolment.student).flatMap((id) => handIns.get(id) ?? []);
    const times = own.flatMap(({ submittedAt }) => (submittedAt ? Date.parse(submittedAt) : []));
    return {
      ...handbackOf(publisher, enrolment),
      ...(times.length > 0 && { lastHandIn: Math.max(...times) }),
    };
  });
}

function handbackOf(publisher: Publisher, enrolment: ClassMember): Handback {
  const { student, folder } = enrolment;
  const summary = stillPublished(publisher, enrolment)?.summary;
  if (!summary) return { student, withheld: 'the result is out of date. Run "rubricon course"' };
  const { status, score, maxScore, excused, pendingPoints, override } = summary;
  if (!excused) {
    if (status !== 'graded') return { student, withheld: UNMARKED[status] };
    if (score === null || pendingPoints > 0) return { student, withheld: 'manual points are pending' };
    if (publisher.lateness.get(enrolment)?.awaitsTime && !override)
      return { student, withheld: 'the work is late, and the marks sheet has no submitted time for it' };
  }
  const report = readFileSync(pathsOf(publisher.out, folder).feedbackHtml);
  return {
    student,

    mark: { score: score ?? 0, maxScore, excused, report },
  };
}
