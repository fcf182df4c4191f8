// The one way into this folder: sets up a suite file that tests a page.
import { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Connection } from '../../bridge/connection.ts';
import { makeGlobal } from '../../languages/javascript/page/globals.ts';
import type { PageSetup } from '../../languages/javascript/page/setup.ts';
import { type Jsdom, openWindow } from '../../languages/javascript/page/window.ts';
import { isPartOf, resolveModule } from '../../languages/javascript/resolve.ts';
import { type Program, SUBMISSION_ROOT } from '../../model/program.ts';
import type { DomLibrary, RunnerName } from '../../model/rubric.ts';
import type { DomWindow } from '../../protocol/page/dom.ts';
import type { PageOptions } from '../../protocol/page/operations.ts';
import type { SharedFiles } from '../files/shared-files.ts';
import type { Scene } from '../worker/timed-phase.ts';
import { redirectEvaluation } from './evaluate.ts';
import { jsdomModule } from './jsdom.ts';
import { Mirrors } from './mirror.ts';
import { sharedPackage } from './react.ts';
import { Story } from './story.ts';

const MAKES_ENVIRONMENT = /^(?:jsdom-global|global-jsdom)(?:\/register)?$/;

export type Libraries = Partial<Record<DomLibrary, unknown>>;

export interface PageRunOptions {
  setup: PageSetup;
  libraries: Libraries;
  runner: RunnerName;
  suite: string;
  /** Absent when the suite runs in-process. */
  connection: Connection | undefined;
  program: Program;
  files: SharedFiles;
  refuse(what: string): never;
}

export interface PageRun {
  scene?: Scene;
  /** What an import means in this suite, if that is not what Node would load. */
  packageFor(specifier: string): object | undefined;
  close(): void;
}

/** Call it before the worker closes its gate: a library may start a thread as it loads. */
export async function loadLibraries({ entries }: PageSetup): Promise<Libraries> {
  // Testing Library would put the whole page in each of its messages.
  process.env.DEBUG_PRINT_LIMIT = '0';
  const loading = Object.entries(entries).map(async ([name, entry]) => [
    name,
    name === 'jsdom' ? createRequire(entry)(entry) : await import(pathToFileURL(entry).href),
  ]);
  return Object.fromEntries(await Promise.all(loading));
}

export function beginPageRun(options: PageRunOptions): PageRun {
  const { setup, libraries, runner, suite, connection, program, files } = options;
  const library = setup.environments[suite];
  const environment: PageOptions | undefined = library && {
    library,
    html: '<!DOCTYPE html>',
    url: runner === 'jest' ? 'http://localhost/' : 'http://localhost:3000/',
    ...{ isGlobal: true, runScripts: 'dangerously', pretendToBeVisual: true },
  };
  if (!connection) return inProcess(libraries, environment);

  const story = new Story(connection, runner === 'jest');
  const mirrors = new Mirrors(connection, story, setup.spiedOn);
  const evaluateIn = (window: DomWindow | undefined, code: string): unknown => {
    connection.callCount++;
    if (window) return connection.request('page', ['evaluate', window, code])[0];
    return options.refuse(
      'evaluates text where there is no page. Set "environment" in the rubric, or use window.eval.',
    );
  };
  const open = (page: PageOptions, beforeParse?: (window: DomWindow) => void): DomWindow => {
    return mirrors.open(libraries[page.library], page, (window) => {
      window.eval = (code) => evaluateIn(window, code);
      beforeParse?.(window);
    });
  };
  const window = environment && open(environment);
  const undoings = [
    () => mirrors.close(),
    ...(window ? [makeGlobal(window)] : []),
    redirectEvaluation((code) => evaluateIn(window ?? story.window, code), options.refuse),
  ];

  const inSandbox = (url: string): string =>
    url.startsWith('file:')
      ? `file://${encodeURI(files.inSandbox(fileURLToPath(url)))}${url.endsWith('/') ? '/' : ''}`
      : url;
  const styleAt = (url: string): string | undefined => {
    const [, given] = url.split(/[?#]/)[0]?.split(`file://${SUBMISSION_ROOT}`) ?? [];
    const path =
      given && resolveModule(Object.keys(program.texts ?? {}), '', `./${given.replaceAll('%20', ' ')}`);
    return path && program.texts?.[path]?.written;
  };
  const packages = new Map<string, object>();
  if (libraries.jsdom)
    packages.set('jsdom', jsdomModule(libraries.jsdom as Jsdom, { open, inSandbox, styleAt }));
  return {
    scene: story,
    packageFor(specifier) {
      if (specifier === 'happy-dom')
        options.refuse(
          'makes a window of its own with happy-dom. Set "environment" in the rubric, and use the global document.',
        );
      if (MAKES_ENVIRONMENT.test(specifier)) return fillPage;
      if (!packages.has(specifier) && setup.shared.some((name) => isPartOf(name, specifier)))
        packages.set(specifier, sharedPackage(connection, specifier));
      return packages.get(specifier);
    },
    close() {
      for (const undo of undoings.reverse()) undo();
    },
  };
}

/** The reference is trusted, so it gets a real page, as it does under the course's own runner. */
function inProcess(libraries: Libraries, environment: PageOptions | undefined): PageRun {
  const opened = environment && openWindow(libraries[environment.library], environment, false, () => {});
  const takeAway = opened && makeGlobal(opened.window, opened.names());
  return {
    packageFor: (specifier) => (specifier === 'jsdom' ? (libraries.jsdom as object) : undefined),
    close() {
      takeAway?.();
      opened?.close();
    },
  };
}

/** Stands in for the packages that give Mocha a page. The rubric's `environment` has made one already. */
function fillPage(html?: string): () => void {
  const { documentElement } = Reflect.get(globalThis, 'document') as DomWindow['document'];
  if (html && documentElement) documentElement.innerHTML = html;
  return () => {};
}
