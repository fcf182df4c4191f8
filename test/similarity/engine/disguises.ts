// Disguises source text as someone who copied it might. It works on lines, and shares no code with the engine.
import type { SourceFiles } from '../../../grader/model/source.ts';
import { seededRandom } from '../../../grader/protocol/random.ts';

type Disguise = (files: SourceFiles, random: () => number) => SourceFiles;

const STRING = /"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/.source;
const DECLARED = /\b(?:def|function|class|let|const|var|int|for) (\w+)|(\w+)(?= [-+]?= |: number)/g;
const FUNCTION = /^( {0,4})(def |(export )?function |(?!if|for|while|switch)\w[\w ]*\(.*\).*\{$)/;
const KEPT = /^(main|constructor|__\w+__|number|string|boolean|null|undefined|await|in|\d.*)$/;

const isPython = (path: string) => path.endsWith('.py');
const edit = (files: SourceFiles, change: (text: string, path: string) => string) =>
  new Map([...files].map(([path, text]) => [path, change(text, path)]));

export const DISGUISES = {
  /** Every declared name, the public ones too. */
  renaming(files, random) {
    const code = [...files.values()]
      .join('\n')
      .replace(new RegExp(`${STRING}|(#|//|^ *\\/?\\*).*`, 'gm'), '');
    const declared = [...code.matchAll(DECLARED)].map(([, a, b]) => a ?? b);
    const names = new Map(
      declared
        .filter((name) => !KEPT.test(name))
        .map((name) => [name, `v_${random().toString(36).slice(2, 8)}`]),
    );
    // A string with code inside it is renamed as code.
    const words = new RegExp(`\\bf(?=["'])["']|${STRING}|\\w+`, 'g');
    return edit(files, (text) => text.replace(words, (word) => names.get(word) ?? word));
  },
  reordering: (files, random) =>
    edit(files, (text) => {
      const parts = splitAtFunctions(text);
      for (const part of parts) {
        const peers = parts.filter(({ indent }) => indent >= 0 && indent === part.indent);
        const other = peers[Math.floor(random() * peers.length)] ?? part;
        [part.lines, other.lines] = [other.lines, part.lines];
      }
      return parts.flatMap(({ lines }) => lines).join('\n');
    }),
  splitting: (files) =>
    new Map(
      [...files].flatMap(([path, text]) => {
        const parts = splitAtFunctions(text);
        const moved = parts.filter(({ indent }) => indent >= 0).filter((_, at) => at % 2 === 1);
        const lines = moved.flatMap((part) => part.lines).join('\n');
        const inClass = isPython(path) ? `class Part:\n${lines}` : `class Part {\n${lines}\n}`;
        return [
          [path, parts.flatMap((part) => (moved.includes(part) ? [] : part.lines)).join('\n')],
          [`parts/${path}`, moved[0]?.indent > 0 ? inClass : lines],
        ];
      }),
    ),
  'dead code': (files, random) =>
    edit(files, (text, path) => {
      const number = () => Math.floor(random() * 1e6);
      const declarer = isPython(path) ? '' : path.endsWith('.java') ? 'int ' : 'let ';
      const padded = text.replace(/^( +)(?:return|if|for|while)\b.*$/gm, (line, indent) => {
        const name = `spare${number()}`;
        const paddings = [
          [`${declarer}${name} = ${number()} * 2;`],
          [`${declarer}${name} = 0;`, `${name} += ${number()};`],
          [isPython(path) ? `if False: print(${number()})` : `if (false) { print(${number()}); }`],
        ];
        return [...paddings[number() % 3].map((padding) => indent + padding), line].join('\n');
      });
      const [name, sum] = [`unused${number()}`, `(a << 2) ^ (a >> ${number()}) | ~a`];
      return isPython(path)
        ? `${padded}\ndef ${name}(a):\n    return ${sum}\n`
        : `${padded}\n${declarer === 'int ' ? 'int' : 'function'} ${name}(a) {\n    return ${sum};\n}\n`;
    }),
  reformatting: (files) =>
    edit(files, (text, path) => {
      const spaced = text.replace(/^ +/gm, (indent) => indent + indent).replace(/, /g, ',');
      const noted = isPython(path)
        ? `# My own work\n${spaced}`
        : `// My own work\n${spaced.replace(/ \{$/gm, '\n{')}`;
      return `\uFEFF${noted.replaceAll('\n', '\r\n\r\n')}`;
    }),
} satisfies Record<string, Disguise>;

export function disguise(files: SourceFiles, seed: number, names = Object.keys(DISGUISES)): SourceFiles {
  const random = seededRandom(seed);
  return names.reduce(
    (copy, name) => DISGUISES[name](copy, random),
    edit(files, (text) => text.replaceAll('\r', '')),
  );
}

/** The indent of what is not a function is -1. */
function splitAtFunctions(text: string): { indent: number; lines: string[] }[] {
  const parts = [{ indent: -1, lines: [] as string[] }];
  for (const line of text.split('\n')) {
    const { indent } = parts[parts.length - 1];
    const depth = line.search(/\S/);
    const isInside =
      indent >= 0 && (depth < 0 || depth > indent || (depth === indent && /^ *[})]/.test(line)));
    if (!isInside) parts.push({ indent: FUNCTION.exec(line)?.[1].length ?? -1, lines: [] });
    parts[parts.length - 1].lines.push(line);
  }
  return parts;
}
