// What a suite needs around it, besides Node.
import type { Obstacle } from '../../../model/adoption.ts';
import { type Code, lineAt } from './code.ts';

export const DOM_PACKAGE =
  /^(?:(?:mocha-|global-)?jsdom(?:-global)?|happy-dom|@testing-library\/(?!jest-dom)|enzyme)/;
const ENVIRONMENT_COMMENT = /@(?:jest|vitest)-environment\s+(?!node\b)\S+/;
const USES_PAGE = /^(?!\s*(?:\/\/|\*)).*\bdocument\.\w/m;

export interface Environment {
  kind: keyof typeof NEEDS;
  /** Where the need shows. */
  file: string;
  line: number;
}

const NEEDS = { page: 'a page (a DOM)' };

/**
 * `modules` are the suite and its helpers. A configuration that gives every suite a DOM is no sign by itself, since
 * many never use it. Undefined for a suite that needs only Node.
 */
export function environmentOf(modules: Code[], configured = 'node'): Environment | undefined {
  for (const { path: file, text, packages } of modules) {
    for (const [name, line] of packages) {
      if (DOM_PACKAGE.test(name)) return { kind: 'page', file, line };
    }
    const sign = ENVIRONMENT_COMMENT.exec(text) ?? (configured === 'node' ? null : USES_PAGE.exec(text));
    if (sign) return { kind: 'page', file, line: lineAt(text, sign.index) };
  }
  return undefined;
}

export function environmentObstacle({ kind, file, line }: Environment): Obstacle {
  const message = `These tests need ${NEEDS[kind]}, which Rubricon does not provide. Move the logic into functions and test those, or mark this part by hand.`;
  return { file, line, message };
}
