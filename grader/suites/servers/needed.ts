import { readFileSync } from 'node:fs';
import type { Assignment } from '../../model/assignment.ts';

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
