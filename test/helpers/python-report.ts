import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';

const JAVASCRIPT =
  /\b(?:null|undefined|NaN|const|export|await|[Pp]romise|[Aa]rrays?|console\.log|process\.exit|vi\.fn|RangeError|Object\.is|deeply)\b|=>|===|&&|\|\||\.[jt]s\b|```ts|\b\d+n\b|is not (?:a function|a constructor|iterable)|Cannot read prop|\b[a-z]+(?:[A-Z][a-z]+)+\b|\bnew [A-Z]\w*\(|\b(?:true|false)(?=[`,.)\]]|$)/gm;

/** Runs each snippet as a file of its own would run, and gives its last line of output, or its exception. */
const RUN = `
import contextlib, io, json, sys
answers = []
for snippet in json.load(sys.stdin):
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):
            exec(snippet, {})
        answers.append(printed.getvalue().rstrip("\\n").rpartition("\\n")[2])
    except BaseException as error:
        answers.append(f"{type(error).__name__}: {error}")
print(json.dumps(answers))
`;

/** The words in a text that only a JavaScript programmer would know, each once. */
export function javascriptIn(text: string): string[] {
  return [...new Set(text.match(JAVASCRIPT))];
}

export function readWork(folder: string) {
  const names = readdirSync(folder).filter((name) => name.endsWith('.py'));
  return { files: new Map(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')])), notes: [] };
}

/** With no sandbox, so only for work that is in this repository. */
export async function runPasted(folder: string, snippets: string[][]): Promise<string[]> {
  const input = JSON.stringify(snippets.map((lines) => lines.join('\n')));
  const { stdout } = await execa(process.env.RUBRICON_PYTHON ?? 'python3', ['-B', '-c', RUN], {
    cwd: folder,
    input,
  });
  return JSON.parse(stdout);
}
