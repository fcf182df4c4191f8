import { posix } from 'node:path';
import { transformSync } from 'esbuild';
import { structureChecker } from '../../../../grader/languages/javascript/structure/structure.ts';
import { SITE_COUNTER } from '../../../../grader/model/program.ts';

type Sources = string | Record<string, string>;

export function prepare(structure, sources: Sources, { starter = {} as Sources, provided = [] } = {}) {
  const rubric = { provided, criteria: [{ id: 'technique', structure }] };
  return structureChecker(rubric, filesOf(starter))(filesOf(sources));
}

/** Loads the first file, calls its `main` as one test, and gives the first finding. */
export async function check(structure, sources: Sources, options = {}) {
  const { instrumented, judge } = await prepare(structure, sources, options);
  const loadSites = [];
  const ranSites = [];
  let sites = loadSites;
  const { main } = load(instrumented, (site) => void sites.push(site));
  sites = ranSites;
  main?.(2, [3, 1, 2]);
  const verdicts = new Map([['test', { outcome: 'passed', ranSites }]]);
  return judge({ verdicts, loadSites }, [{ id: 'test', hidden: options.hidden }]).get('technique')[0];
}

export const required = (rule, sources, options?) => check({ required: [ruleOf(rule)] }, sources, options);

/** Bans need no run. */
export async function banned(rule, sources, options?) {
  const { judge } = await prepare({ banned: [ruleOf(rule)] }, sources, options);
  return judge({ verdicts: new Map(), loadSites: [] }, []).get('technique')[0];
}

/** A file whose `main` has this body. It is called with `n` as 2 and `list` as [3, 1, 2]. */
export const inMain = (body: string) => `export function main(n, list) {\n${body}\n}`;

export function load(files, counter = () => {}, path = [...files.keys()][0]) {
  const loader = path.endsWith('.js') ? 'js' : 'ts';
  const { code } = transformSync(files.get(path), { loader, format: 'cjs', target: 'node20' });
  const module = { exports: {} };
  const require = (name) => (name[0] === '.' ? load(files, counter, `${posix.normalize(name)}.ts`) : {});
  const parameters = { module, exports: module.exports, require, [SITE_COUNTER]: counter };
  new Function(...Object.keys(parameters), code)(...Object.values(parameters));
  return module.exports;
}

export function filesOf(sources: Sources) {
  return new Map(Object.entries(typeof sources === 'string' ? { 'index.ts': sources } : sources));
}

function ruleOf(rule) {
  return typeof rule === 'string' ? { construct: rule } : rule;
}
