import { loadSamples, type Sample } from '../../assignment/rubric/samples.ts';
import { isSourceFile } from '../../languages/index.ts';
import type { Assignment } from '../../model/assignment.ts';
import type { SourceFiles } from '../../model/source.ts';
import { sampleFiles } from '../samples.ts';

/** In each run of this many students, one forgets a brace or a colon and three are right. */
const CYCLE = 10;
const RUN = 3;

/** Students take the languages in turn, in runs of an odd length so that every fate befalls each language. */
export async function classWorkMaker(languages: Assignment[]): Promise<(number: number) => SourceFiles> {
  const makers = await Promise.all(languages.map((one) => sampleWorkMaker(one)));
  return (number) => (makers[Math.floor(number / RUN) % makers.length] as (typeof makers)[number])(number);
}

/** Makes the own files of the student with a given number, from the samples. No two share a script. */
export async function sampleWorkMaker(
  assignment: Assignment,
  samples: Sample[] = loadSamples(assignment),
): Promise<(number: number) => SourceFiles> {
  const filesOf = (isCorrect: boolean): Promise<SourceFiles[]> =>
    Promise.all(
      samples
        .filter(({ loses }) => (loses.length === 0) === isCorrect)
        .map((sample) => sampleFiles(assignment, sample)),
    );
  const correct = [assignment.layout.reference, ...(await filesOf(true))];
  const declared = await filesOf(false);
  const wrong = declared.length > 0 ? declared : unfinishedWork(assignment);
  const { writes } = assignment.language;
  // A linter would object to the unused name.
  const isLinted = assignment.criteria.some(({ kind }) => kind === 'lint');
  return (number) => {
    const place = number % CYCLE;
    const fate =
      place === 4 ? 'unbuildable' : place % 4 === 1 || wrong.length === 0 ? 'correct' : 'partly wrong';
    const pool = fate === 'partly wrong' ? wrong : correct;
    const base = pool[(number + Math.floor(number / CYCLE)) % pool.length] as SourceFiles;
    const own = [...base].filter(([path]) => !assignment.provided.includes(path));
    const signed = (text: string): string =>
      `${text}\n${writes.comment(`Sample student ${number} wrote this.`)}\n${isLinted ? '' : `${writes.constant(`student${number}`, number)}\n`}`;
    const files = new Map(own.map(([path, text]) => [path, isSourceFile(path) ? signed(text) : text]));
    if (fate === 'unbuildable') dropLastMark(files, writes.easilyForgotten);
    return files;
  };
}

/** For an assignment with no wrong sample: the reference, with each file in turn left as it was handed out. */
function unfinishedWork({ referenceFiles, starterFiles, provided }: Assignment): SourceFiles[] {
  return [...referenceFiles]
    .filter(
      ([path, text]) => isSourceFile(path) && !provided.includes(path) && starterFiles.get(path) !== text,
    )
    .map(([path]) => new Map(referenceFiles).set(path, starterFiles.get(path) ?? ''));
}

function dropLastMark(files: Map<string, string>, mark: RegExp): void {
  for (const [path, text] of files) {
    const last = isSourceFile(path) ? [...text.matchAll(mark)].at(-1) : undefined;
    if (!last) continue;
    files.set(path, text.slice(0, last.index) + text.slice(last.index + last[0].length));
    return;
  }
}
