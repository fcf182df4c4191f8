// What an assignment's suites need in order to test a page. Every assignment is asked, so this loads no parser.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { DomLibrary, Rubric } from '../../../model/rubric.ts';
import { AssignmentError } from '../../../support/errors.ts';
import { entryAt, PACKAGE_ROOT } from '../../../support/paths.ts';
import { IMPLIED_EXTENSIONS } from '../files.ts';
import { importsOf } from '../patterns.ts';

/** Older ones cannot report changes reliably. Rubricon's own jsdom stands in for them. */
const OLDEST_JSDOM = 16;
const OLDEST_HAPPY_DOM = 15;
/** Testing Library imports these, and they must be the submission's own. */
const RENDERER = ['react/jsx-runtime', 'react-dom', 'react-dom/client', 'react-dom/test-utils'];
const IMPORTS_JSDOM = /\b(?:from|require\()\s*['"]jsdom['"]/;
export const ENVIRONMENT_COMMENT = /@(?:vitest|jest)-environment\s+(?:jest-environment-)?([\w-]+)\s/;

export interface PageSetup {
  /** By the suite's path. A suite that is not here has no page, unless it makes one with jsdom. */
  environments: Record<string, DomLibrary>;
  /** The file that each library in use is loaded from. */
  entries: Partial<Record<DomLibrary, string>>;
  /** React, and the packages that use it. A suite's import of one means the sandbox's copy. */
  shared: string[];
  /** The objects of a page that the suites may put a spy on, such as `Storage.prototype`. */
  spiedOn: string[];
}

/** Undefined for an assignment with no page. A comment in a suite overrides the rubric's `environment`. */
export function pageSetup(rubric: Rubric): PageSetup | undefined {
  const texts = suiteTexts(rubric);
  const environments: PageSetup['environments'] = {};
  for (const suite of rubric.suites) {
    const named = ENVIRONMENT_COMMENT.exec(texts.get(suite) ?? '')?.[1] ?? rubric.environment;
    if (named === 'jsdom' || named === 'happy-dom') environments[suite] = named;
  }
  const all = [...texts.values()].join('\n');
  const used = new Set([
    ...Object.values(environments),
    ...(IMPORTS_JSDOM.test(all) ? ['jsdom' as const] : []),
  ]);
  if (used.size === 0) return undefined;
  const shared = rubric.packages.filter(
    (name) => name === 'react' || 'react' in (manifestOf(name, rubric.path)?.peerDependencies ?? {}),
  );
  const prototypes = [...(all.match(/\b[A-Z]\w+\.prototype\b/g) ?? []), 'Storage.prototype'];
  return {
    environments,
    entries: Object.fromEntries([...used].map((library) => [library, entryOf(library, rubric)])),
    shared: shared.includes('react') ? [...new Set([...shared, ...RENDERER])] : shared,
    spiedOn: /spy|stub|\.fn\(|\.prototype|defineProperty|Object\.assign/i.test(all)
      ? [...new Set([...prototypes, 'document', 'navigator', 'history'])]
      : [],
  };
}

/** The installed packages that a page's suites need, though none of them imports one. */
export function impliedPackages(rubric: Rubric): string[] {
  const { entries = {}, shared = [] } = pageSetup(rubric) ?? {};
  const isJest = rubric.runner === 'jest' && 'jsdom' in entries;
  const names = [...Object.keys(entries), ...(isJest ? ['jest-environment-jsdom'] : [])];
  return [...names, ...(shared.includes('react') ? ['react-dom'] : [])].filter((name) =>
    manifestOf(name, rubric.path),
  );
}

/** The suites, and the helpers that they import by a relative path. */
function suiteTexts({ suites, setup = [], replace = {} }: Rubric): Map<string, string> {
  const texts = new Map([...suites, ...setup].map((path) => [replace[path] ?? path, '']));
  for (const path of texts.keys()) {
    const text = readFileSync(path, 'utf8');
    texts.set(path, text);
    for (const specifier of importsOf(path, text)) {
      const target = join(dirname(path), specifier);
      const found = ['', ...IMPLIED_EXTENSIONS]
        .map((ending) => target + ending)
        .find((one) => entryAt(one) === 'file');
      const helper = found && (replace[found] ?? found);
      if (helper && !texts.has(helper)) texts.set(helper, '');
    }
  }
  return texts;
}

/** The course's own copy, since the libraries and their versions disagree. */
function entryOf(library: DomLibrary, { path, runner }: Rubric): string {
  const from = (runner === 'jest' && manifestOf('jest-environment-jsdom', path)?.file) || path;
  const major = Number.parseInt(manifestOf(library, from)?.version ?? '0', 10);
  if (library === 'jsdom')
    return createRequire(major >= OLDEST_JSDOM ? from : join(PACKAGE_ROOT, 'package.json')).resolve(library);
  if (major >= OLDEST_HAPPY_DOM) return createRequire(from).resolve(library);
  throw new AssignmentError(
    `The suites need happy-dom ${OLDEST_HAPPY_DOM} or later. Run \`npm install happy-dom\` in ${dirname(path)}.`,
  );
}

function manifestOf(
  name: string,
  from: string,
): { file: string; version?: string; peerDependencies?: object } | undefined {
  const folders = createRequire(from).resolve.paths(name) ?? [];
  const file = folders.map((folder) => join(folder, name, 'package.json')).find(existsSync);
  return file === undefined ? undefined : { ...JSON.parse(readFileSync(file, 'utf8')), file };
}
