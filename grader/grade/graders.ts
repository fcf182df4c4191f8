// One grader for each of an assignment's languages, opened when the first submission in that language comes.

import type { Assignment } from '../model/assignment.ts';
import type { Evidence } from '../model/evidence.ts';
import { inLanguage } from '../model/rubric.ts';
import type { Submission } from '../model/source.ts';
import { AssignmentError, messageOf } from '../support/errors.ts';
import { noEvidence } from './grade.ts';
import type { Grader } from './grader.ts';

export interface Graders {
  /** The assignments whose graders are open, or are opening. */
  readonly open: Assignment[];
  /** Resolves once no grader is starting. */
  started(): Promise<unknown>;
  /** Rejects if the assignment is unsound, or if the machine cannot even run JavaScript. */
  gather(submission: Submission): Promise<Evidence>;
  /** A later submission opens its grader again. */
  close(): Promise<void>;
}

export function openGraders(whole: Assignment, start: (assignment: Assignment) => Promise<Grader>): Graders {
  const graders = new Map<Assignment, Promise<Grader>>();
  return {
    get open() {
      return [...graders.keys()];
    },
    started: () => Promise.allSettled(graders.values()),
    async gather(submission) {
      const assignment = inLanguage(whole, submission.language);
      const opening = graders.get(assignment) ?? start(assignment);
      graders.set(assignment, opening);
      return opening.then(
        (grader) => grader.gather(submission),
        (error: unknown) => {
          if (error instanceof AssignmentError || !assignment.languageName) throw error;
          return notRunHere(assignment, submission, error);
        },
      );
    },
    async close() {
      const closing = Array.from(graders.values(), (opening) => opening.then(({ close }) => close()));
      graders.clear();
      await Promise.allSettled(closing);
    },
  };
}

/** A machine that lacks one language still grades the rest of the class. */
function notRunHere({ language }: Assignment, submission: Submission, error: unknown): Evidence {
  const reason = `This work is in ${language.title}, which could not be run here. ${messageOf(error)}`;
  return { ...noEvidence({ ...submission, status: 'needs-attention', reason }), isProvisional: true };
}
