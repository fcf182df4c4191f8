import { basename } from 'node:path/posix';

const MOST_DECORATIONS = 6;
const COPY_MARK = /(?: ?\(\d+\)|-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?: - |[ _-])copy|[ -]\d+)/.source;

/** What editors, browsers, file managers and an LMS add to a name, with how to take each off. */
const DECORATIONS: [RegExp, string][] = [
  [/(\.[^.]+)\.txt$/, '$1'],
  [/(\.[^.]+)\1$/, '$1'],
  [/^(?:.*?_\d+_\d+_|_)/, ''],
  [new RegExp(`${COPY_MARK}(\\.[^.]+)?$`), '$1'],
  // An LMS may put its number before all of the extensions: `leap-1.rules.ts`.
  [new RegExp(`${COPY_MARK}((?:\\.[^.]+){2,4})$`), '$1'],
];

export function extensionOf(path: string): string {
  return /\.[^./]+$/.exec(path)?.[0].toLowerCase() ?? '';
}

export function withExtension(path: string, extension: string): string {
  return path.replace(/\.[^./]+$/, extension);
}

/** The folder of a path with its final `/`, or nothing at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** A file's name in lower case, then each plainer name that it may have started as. */
export function plainerNames(path: string): string[] {
  let name = basename(path).toLowerCase();
  const names = [name];
  while (names.length <= MOST_DECORATIONS) {
    const decoration = DECORATIONS.find(([pattern]) => pattern.test(name));
    if (!decoration) break;
    name = name.replace(...decoration);
    names.push(name);
  }
  return names;
}
