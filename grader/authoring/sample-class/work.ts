import { loadSamples, type Sample } from '../../assignment/rubric/samples.ts';
import { isSourceFile } from '../../languages/index.ts';
import type { Assignment } from '../../model/assignment.ts';
import type { SourceFiles } from '../../model/source.ts';
import { sampleFiles } from '../samples.ts';

/** In each run of this many students, one forgets a brace and three are right. */
const CYCLE = 10;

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
      `${text}\n// Sample student ${number} wrote this.\n${isLinted ? '' : `const student${number} = ${number};\n`}`;
    const files = new Map(own.map(([path, text]) => [path, isSourceFile(path) ? signed(text) : text]));
    if (fate === 'unbuildable') dropLastBrace(files);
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

function dropLastBrace(files: Map<string, string>): void {
  const [path = '', text = ''] =
    [...files].find(([path, text]) => isSourceFile(path) && text.includes('\n}')) ?? [];
  const at = text.lastIndexOf('\n}');
  if (at >= 0) files.set(path, text.slice(0, at) + text.slice(at + 2));
}
