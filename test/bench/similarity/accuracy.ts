// Measures the comparison on outside data. docs/internals/similarity.md says how the folder is laid out.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Work } from '../../../grader/model/similarity.ts';
import type { SourceFiles } from '../../../grader/model/source.ts';
import { seededRandom } from '../../../grader/protocol/random.ts';
import { compareWorks } from '../../../grader/similarity/engine/index.ts';
import { disguise } from '../../similarity/engine/disguises.ts';
import { makeClass, workOf } from '../../similarity/engine/programs.ts';
import { scoreWithDolos } from './dolos.ts';
import { areaUnderCurve, averagePrecision, type Labelled } from './ranking.ts';
import { foldersIn, type LabelledSet, readClass, readDisguised, readFiles, readIrPlag } from './sets.ts';

const LEAST_AUC = 0.74;
const LEAST_PRECISION = { insert: 0.99, refactor: 0.95, gptobf: 0.92 };
const LEAST_NEAREST = 0.95;
const SMALL_CLASSES = [2, 3, 5];
const DRAWS = 40;
const NONE: SourceFiles = new Map();

export function measureAccuracy(folder: string) {
  const figures: Record<string, string> = {};
  const problems: string[] = [];
  const report = (name: string, [ours, dolos]: number[], least = 0, more = '') => {
    figures[name] = `${ours.toFixed(3)}, Dolos ${dolos.toFixed(3)}${more}`;
    if (ours < least) problems.push(`${name} is under ${least}`);
  };
  const reportFalseLeads = (name: string, classes: Work[][], given = NONE, hasTarget = true) => {
    const whole = countLeads(classes, given);
    const small = countLeads(classes.flatMap(drawSmallClasses), given);
    figures[`${name}, false leads`] =
      `${whole.leads} of ${whole.pairs}; small classes ${small.leads} of ${small.pairs}`;
    if (hasTarget && whole.leads > 0) problems.push(`${name} has a false lead`);
  };
  const reportPlanted = (name: string, works: Work[], given = NONE) => {
    const { nearest, more } = plant(works, given);
    report(`${name}, source nearest`, nearest, LEAST_NEAREST, more);
  };

  const tasks = readIrPlag(join(folder, 'irplag/IR-Plag-Dataset'));
  const areas = tasks.map((set) => rank(set, areaUnderCurve).both);
  report(
    'IR-Plag, mean AUC',
    [0, 1].map((tool) => mean(areas.map((both) => both[tool]))),
    LEAST_AUC,
  );
  reportFalseLeads(
    'IR-Plag',
    tasks.map(({ works }) => works.filter(({ id }) => !id.startsWith('copy-'))),
  );

  for (const set of readDisguised(join(folder, 'emse/datasets'))) {
    const [task, kind] = set.name.split(' ');
    const hasTarget = task.startsWith('Progpedia');
    const { both, more } = rank(set, averagePrecision);
    report(`${set.name}, average precision`, both, hasTarget ? LEAST_PRECISION[kind] : 0, more);
    if (kind === 'insert')
      reportFalseLeads(task, [set.works.filter(({ id }) => !id.includes('-'))], NONE, hasTarget);
  }

  for (const name of existsSync(join(folder, 'classes')) ? foldersIn(join(folder, 'classes')) : []) {
    const works = readClass(join(folder, 'classes', name));
    const starter = join(folder, `${name}-starter`);
    const given = existsSync(starter) ? readFiles(starter) : NONE;
    reportFalseLeads(name, [works]);
    if (given !== NONE) reportFalseLeads(`${name} with starter`, [works], given);
    reportPlanted(name, works, given);
  }
  for (const extension of ['ts', 'py'] as const)
    reportPlanted(`Made-up .${extension}`, makeClass(40, extension));
  return { figures, problems };
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

function rank({ works, isCopy }: LabelledSet, measure: (pairs: Labelled[]) => number) {
  const dolos = scoreWithDolos(works);
  const pairs = compareWorks(works, NONE)
    .pairs.map((pair) => ({ ...pair, isCopy: isCopy(pair.a, pair.b) }))
    .filter((pair) => pair.isCopy !== undefined);
  const copies = pairs.filter((pair) => pair.isCopy);
  return {
    both: [measure(pairs), measure(pairs.map((pair) => ({ ...pair, score: dolos(pair.a, pair.b) })))],
    more: `; ${copies.filter(({ lead }) => lead).length} of ${copies.length} copies are leads`,
  };
}

function countLeads(classes: Work[][], given: SourceFiles) {
  const pairs = classes.flatMap((works) => compareWorks(works, given).pairs);
  return { pairs: pairs.length, leads: pairs.filter(({ lead }) => lead).length };
}

function drawSmallClasses(works: Work[]): Work[][] {
  const random = seededRandom(1);
  const draw = (size: number) => {
    const left = [...works];
    return Array.from({ length: size }).flatMap(() => left.splice(Math.floor(random() * left.length), 1));
  };
  return SMALL_CLASSES.flatMap((size) => Array.from({ length: DRAWS }, () => draw(size)));
}

/** Adds a copy of each work in turn, with every disguise at once. Work too short to judge is not copied. */
function plant(works: Work[], given: SourceFiles) {
  const { tooShort } = compareWorks(works, given);
  const trials = works
    .filter(({ id }) => !tooShort.includes(id))
    .map(({ id, files }, seed) => {
      const own = new Map([...files].filter(([path, text]) => given.get(path) !== text));
      const all = [...works, workOf('copy', new Map([...files, ...disguise(own, seed)]))];
      const top = compareWorks(all, given).pairs.find(({ a, b }) => a === 'copy' || b === 'copy');
      const dolos = scoreWithDolos(all);
      const rival = Math.max(...works.map((other) => (other.id === id ? 0 : dolos('copy', other.id))));
      const isFound = top.a === id || top.b === id;
      return { found: [isFound, dolos('copy', id) > rival], isLead: isFound && top.lead };
    });
  return {
    nearest: [0, 1].map((tool) => mean(trials.map(({ found }) => Number(found[tool])))),
    more: `; ${trials.filter(({ isLead }) => isLead).length} of ${trials.length} copies are leads`,
  };
}
