const NEVER_SOURCE = /^(?:node_modules|site-packages|__pycache__|__MACOSX|\..+)$/i;
const GENERATED = /^(?:dist|coverage)$/i;
const LITTER = /^(?:\._.*|\.DS_Store|\.git|\.gitkeep|node_modules|__pycache__|Thumbs\.db|desktop\.ini)$/is;
/** What a Python virtual environment makes. Students do keep their own files beside these. */
const ENVIRONMENT_PART = /^(?:bin|scripts|include|share|lib64|lib\/(?:python|pypy)[^/]*)(?:\/|$)/i;
const ENVIRONMENT_MARK = /(?<=^|\/)pyvenv\.cfg$/;
/** The kit's check writes this, and in an assignment about pages it would pass for one of the student's. */
const OWN_REPORT = /(?:^|\/)out\/report\.html$/i;

/** Whether a file is the work of a tool or an operating system, or lies in a folder that is. */
export function isIgnored(path: string): boolean {
  const slash = path.lastIndexOf('/');
  return (
    OWN_REPORT.test(path) ||
    LITTER.test(path.slice(slash + 1)) ||
    (slash > 0 && isIgnoredFolder(path.slice(0, slash)))
  );
}

/** Tells whether a path is part of a virtual environment, which is known by a file among `paths`, whatever its name. */
export function environmentMatcher(paths: readonly string[]): (path: string) => boolean {
  const folders = paths
    .filter((path) => ENVIRONMENT_MARK.test(path))
    .map((path) => path.replace(ENVIRONMENT_MARK, ''));
  return (path) =>
    folders.some((folder) => path.startsWith(folder) && ENVIRONMENT_PART.test(path.slice(folder.length)));
}

export function isIgnoredFolder(path: string): boolean {
  const folders = path.split('/');
  // Under `src`, a folder named `dist` is the student's own.
  const source = folders.findIndex((name) => name.toLowerCase() === 'src');
  return folders.some(
    (name, depth) => NEVER_SOURCE.test(name) || (GENERATED.test(name) && (source < 0 || depth < source)),
  );
}
