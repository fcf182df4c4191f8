// What a suite needs around it, besides Node.
import type { DomLibrary } from '../../../model/rubric.ts';
import { ENVIRONMENT_COMMENT } from '../page/setup.ts';
import { withoutComments } from '../patterns.ts';
import type { Code } from './code.ts';

export const DOM_PACKAGE = /^(?:(?:mocha-|global-)?jsdom(?:-global)?|happy-dom)(?:\/|$)/;
/** These make a page for every test, as an environment does. */
const MAKES_ENVIRONMENT = /^(?:mocha-jsdom|jsdom-global|global-jsdom)(?:\/|$)/;
const USES_PAGE = /\b(?:document|window|localStorage|sessionStorage)\.\w|['"]@testing-library\/(?!jest-dom)/;

/** Many projects give every suite a page that they never use, and grading is quicker without it. */
export function usesPage(modules: Code[]): boolean {
  return modules.some(({ text }) => USES_PAGE.test(withoutComments(text)));
}

/** The rubric's `environment` for a suite that uses a page. None if its own code says where the page comes from. */
export function environmentOf(modules: Code[], configured = ''): DomLibrary | undefined {
  if (configured.includes('happy-dom')) return 'happy-dom';
  const imported = modules.flatMap(({ packages }) => [...packages.keys()]);
  if (configured.includes('jsdom') || imported.some((name) => MAKES_ENVIRONMENT.test(name))) return 'jsdom';
  const hasOwn = imported.includes('jsdom') || modules.some(({ text }) => ENVIRONMENT_COMMENT.test(text));
  // Jest had a page by default before version 27.
  return hasOwn || !usesPage(modules) ? undefined : 'jsdom';
}
