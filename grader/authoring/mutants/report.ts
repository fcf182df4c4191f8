// Words for what became of the mutants. Scripts look for `file:line`, so only a survivor is named in that form.
import type { Mutant, MutantName } from '../../model/mutant.ts';
import { count } from '../../support/words.ts';
import type { Check, Verification } from '../checks.ts';
import type { Fate } from './judge.ts';
import { type Equivalent, type MutantRecord, NO_REASON } from './record.ts';

const MOST_CHARACTERS_SHOWN = 160;

export interface Judged {
  mutant: Mutant;
  name: MutantName;
  fate: Fate;
  equivalent?: Equivalent;
}

export function isCaught({ fate }: Judged): boolean {
  return fate === 'failed' || fate === 'hung' || fate === 'extra-credit';
}

export function reportOn(
  title: string,
  judged: Judged[],
  { record, warnings, minCaught = 0 }: { record: MutantRecord; warnings: string[]; minCaught?: number },
): Verification {
  const valid = judged.filter(({ fate }) => fate !== 'invalid');
  const counted = valid.filter((one) => isCaught(one) || !one.equivalent);
  const withFate = (...fates: Fate[]): Judged[] => counted.filter(({ fate }) => fates.includes(fate));
  const survivors = withFate('survived', 'unreached');
  const caught = counted.filter(isCaught).length;
  const percent = counted.length > 0 ? (100 * caught) / counted.length : 100;
  // Rounded down, so that a share which falls short is never shown as enough.
  const share = `${Math.floor(percent * 10) / 10}%`;
  const note = (some: Judged[], words: string): string[] =>
    some.length > 0 ? [`${words}: ${placesOf(some)}.`] : [];
  const tallies = Object.entries({
    'Caught by a time limit': withFate('hung').length,
    'Left out as equivalent': valid.length - counted.length,
    'Left out for not compiling': judged.length - valid.length,
  });

  const checks: Check[] = [
    {
      claim: `The tests catch ${caught} of ${count(counted.length, 'mutant')} (${share})`,
      details: [
        ...tallies.filter(([, number]) => number > 0).map(([words, number]) => `${words}: ${number}.`),
        ...note(withFate('extra-credit'), 'Caught only by tests for extra credit'),
        ...survivors.flatMap(describeSurvivor),
        ...(survivors.length > 0 ? [''] : []),
      ],
      problems:
        percent < minCaught ? [`That is less than the ${minCaught}% that --min-caught asks for.`] : [],
      warnings: [
        ...(counted.length === 0
          ? ['There is no mutant to try, so this shows nothing about the tests.']
          : []),
        ...note(withFate('undecided'), 'These could be given no mark, and count as not caught'),
        ...(survivors.length > 0 ? [adviceFor(survivors, record)] : []),
      ],
    },
    ...(record.exists ? [{ claim: `${record.path} is up to date`, problems: [], warnings }] : []),
  ];
  const conclusion = `has ${survivors.length > 0 ? count(survivors.length, 'surviving mutant') : 'no surviving mutant'}.`;
  return { title, checks, criteria: [], samples: [], conclusion };
}

function describeSurvivor({ mutant, name, fate }: Judged): string[] {
  const [from, to] = [name.from.split('\n'), name.to.split('\n')];
  return [
    '',
    `${mutant.file}:${mutant.line}${fate === 'unreached' ? ' (no test runs this code)' : ''}`,
    `  - ${oneLine(from)}`,
    `  + ${oneLine(to)}`,
    `  ${JSON.stringify({ ...name, reason: NO_REASON })}`,
  ];
}

function oneLine(lines: string[]): string {
  const whole = lines.join(' ');
  return lines.length > 2 && whole.length > MOST_CHARACTERS_SHOWN ? `${lines[0]} … ${lines.at(-1)}` : whole;
}

function adviceFor(survivors: Judged[], { path, exists }: MutantRecord): string {
  const example = JSON.stringify(survivors[0]?.mutant.file);
  return [
    `${count(survivors.length, 'mutant')} would earn full marks. Add a test for each that breaks a rule of the handout.`,
    `If one breaks none, paste its last line into "equivalent" in ${path}, and give the reason.`,
    `To leave out a file in which students make their own choices, add it there: "openEnded": [${example}]`,
    ...(exists ? [] : ['Begin that file with: { "version": 1, "openEnded": [], "equivalent": [] }']),
  ].join('\n');
}

function placesOf(judged: Judged[]): string {
  return [...new Set(judged.map(({ mutant }) => `line ${mutant.line} of ${mutant.file}`))].join(', ');
}
