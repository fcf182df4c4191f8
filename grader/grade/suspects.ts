// Finds the code that most likely made each test fail, by comparing the code that failed and passed tests ran.
// Of a hidden test it is told only what a student sees, so that no suspect can carry a hidden input out.
import type { Failure } from '../model/run.ts';
import { type Outline, type Slip, type Suspect, suspectKey } from '../model/suspect.ts';
import { groupBy } from '../support/lists.ts';

export interface Observation {
  id: string;
  title: string;
  tags: string[];
  hasPassed: boolean;
  /** Only for a public test. */
  seen?: { failure?: Failure; ran: ReadonlySet<number> };
}

interface Candidate {
  suspect: Suspect;
  prior: number;
  isMetBy(test: Observation): boolean;
}

/** How much likelier the cause is in a slip, in a function where an error came, and in one that a failed test names. */
const ODDS = { slip: 2000, error: 20, named: 4 };
/** The chance that a failure has some other cause. */
const UNEXPLAINED = 0.02;
const MOST_CAUSES = 20;

/** By test id. */
export function findSuspects(tests: Observation[], outline: Outline): Map<string, Suspect> {
  const shown = tests.filter(({ seen }) => seen);
  const passed = shown.filter(({ hasPassed }) => hasPassed);
  const failed = shown.filter(({ hasPassed }) => !hasPassed);
  const hidden = tests.filter(({ seen, hasPassed }) => !seen && !hasPassed);
  const told = new Map(
    failed.map((test) => [test, test.seen?.failure && outline.explain(test.seen.failure)]),
  );
  const suspects = new Map<string, Suspect>();
  for (const [{ id }, suspect] of told) if (suspect?.kind === 'slip') suspects.set(id, suspect);

  const reach = new Map(tests.map((test) => [test, test.seen?.ran ?? likelyReach(test, shown, outline)]));
  const candidates = [
    ...outline.slips.map((slip) => ({
      suspect: slip.suspect,
      prior: ODDS.slip,
      isMetBy: (test: Observation) => meets(test, slip, reach.get(test)),
    })),
    ...outline.sites.map(({ owner, weight }, site) => ({
      suspect: owner,
      prior: weight * ([...told.values()].some((error) => isSameFunction(error, owner)) ? ODDS.error : 1),
      // What is missing is not to be found in any code that ran.
      isMetBy: (test: Observation) =>
        test.seen?.failure?.lacks === undefined && (reach.get(test)?.has(site) ?? false),
    })),
  ];
  const open = (some: Observation[]): Observation[] => some.filter(({ id }) => !suspects.has(id));
  for (const [test, suspect] of explainAll(open(failed), passed, candidates)) {
    // A wrong answer from a function that also throws is most likely the same mistake.
    const error = told.get(test) ?? [...told.values()].find((one) => isSameFunction(one, suspect));
    suspects.set(test.id, (suspect.kind === 'guess' && error) || suspect);
  }
  for (const [{ id }, suspect] of told) if (suspect && !suspects.has(id)) suspects.set(id, suspect);

  for (const test of hidden) {
    const kin = kinOf(test, shown).flatMap(({ id }) => suspects.get(id) ?? []);
    const slip = candidates.find(
      (one) =>
        one.suspect.kind === 'slip' && [...suspects.values()].includes(one.suspect) && one.isMetBy(test),
    );
    const suspect = commonest(kin) ?? slip?.suspect;
    if (suspect) suspects.set(test.id, suspect);
  }
  // With public failures to mend, a guess about the other hidden ones would only be noise.
  if (failed.length === 0)
    for (const [{ id }, suspect] of explainAll(hidden, passed, candidates)) suspects.set(id, suspect);
  return suspects;
}

/** Takes the likeliest suspect, gives it the failures that met it, and goes on with the rest. */
function explainAll(
  failed: Observation[],
  passed: Observation[],
  candidates: Candidate[],
): Map<Observation, Suspect> {
  const explained = new Map<Observation, Suspect>();
  for (let round = 0, left = failed; round < MOST_CAUSES && left.length > 0; round++) {
    const titles = left.map(({ title }) => title.toLowerCase()).join(' ');
    const scored = candidates.flatMap((candidate) => {
      const met = left.filter(candidate.isMetBy);
      const name = candidate.suspect.name?.split('.').at(-1)?.toLowerCase();
      const prior = candidate.prior * (name && titles.includes(name) ? ODDS.named : 1);
      const fit = logLikelihood(
        met.length,
        passed.filter(candidate.isMetBy).length,
        left.length - met.length,
      );
      return met.length > 0 ? [{ suspect: candidate.suspect, met, score: Math.log(prior) + fit }] : [];
    });
    const [top] = scored.sort((a, b) => b.score - a.score);
    if (!top) break;
    const total = (group: typeof scored): number =>
      group.reduce((sum, { score }) => sum + Math.exp(score - top.score), 0);
    const [[best = top] = []] = [...groupBy(scored, ({ suspect }) => suspectKey(suspect)).values()].sort(
      (a, b) => total(b) - total(a),
    );
    for (const test of best.met) explained.set(test, best.suspect);
    left = left.filter((test) => !explained.has(test));
  }
  return explained;
}

/** Of these outcomes, if the tests that run some faulty code fail at one rate, and any rate is as likely as another. */
function logLikelihood(failed: number, passed: number, unexplained: number): number {
  let sum = unexplained * Math.log(UNEXPLAINED) - Math.log(failed + passed + 1);
  for (let count = 1; count <= failed; count++) sum += Math.log(count / (passed + count));
  return sum;
}

function meets({ seen }: Observation, { sites, word }: Slip, ran: ReadonlySet<number> | undefined): boolean {
  if (word && seen?.failure?.message.match(/[\w$]+/g)?.includes(word)) return true;
  return sites?.some((site) => ran?.has(site)) ?? true;
}

/** A hidden test is taken to run any part of the functions that the public tests of its criteria run. */
function likelyReach(test: Observation, shown: Observation[], { sites }: Outline): Set<number> {
  const kin = kinOf(test, shown);
  const entered = new Set(
    kin.flatMap(({ seen }) => [...(seen?.ran ?? [])].map((site) => sites[site]?.owner)),
  );
  return new Set(sites.flatMap(({ owner }, site) => (kin.length === 0 || entered.has(owner) ? site : [])));
}

/** The public tests that share a criterion with a hidden one, or all of them if none does. */
function kinOf({ tags }: Observation, shown: Observation[]): Observation[] {
  const kin = shown.filter((other) => other.tags.some((tag) => tags.includes(tag)));
  return kin.length > 0 ? kin : shown;
}

function commonest(suspects: Suspect[]): Suspect | undefined {
  const groups = groupBy(suspects, suspectKey);
  return [...groups.values()].sort((a, b) => b.length - a.length)[0]?.[0];
}

function isSameFunction(a: Suspect | undefined, b: Suspect): boolean {
  return a?.name === b.name && a?.location.file === b.location.file;
}
