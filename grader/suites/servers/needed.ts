import { readFileSync } from 'node:fs';
import type { Assignment } from '../../model/assignment.ts';
import { AssignmentError } from '../../support/errors.ts';

const NAMES = '(?:node:)?http|express|koa|fastify|supertest|chai-http';
const SERVER_PACKAGE = new RegExp(`^(?:${NAMES})$`);
const IMPORTS_SERVER = new RegExp(`\\b(?:from|require|import)[\\s(]*['"](?:${NAMES})['"]`);
/** A kit has no reference, and its starter may import nothing yet. */
const NAMES_THIS_MACHINE = /\bhttp:\/\/(?:localhost|127\.0\.0\.1):/;

/** Whether the assignment is about a server. */
export function needsServers({ packages, suites, referenceFiles, starterFiles }: Assignment): boolean {
  const tests = suites.map((path) => readFileSync(path, 'utf8'));
  const work = [...referenceFiles.values(), ...starterFiles.values()].map(String);
  return (
    packages.some((name) => SERVER_PACKAGE.test(name)) ||
    [...tests, ...work].some((text) => IMPORTS_SERVER.test(text)) ||
    tests.some((text) => NAMES_THIS_MACHINE.test(text) && /\bfetch\(/.test(text))
  );
}

export function refuseUnservedSuites(assignment: Assignment): void {
  const { language, path } = assignment;
  if (language.hasServers || !needsServers(assignment)) return;
  throw new AssignmentError(
    `${path}: a suite that sends requests to a server can grade only JavaScript, and not ${language.title}. ` +
      `Test its functions instead, or leave "${language.name}" out of the rubric.`,
  );
}
