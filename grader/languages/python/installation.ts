// Makes the machine's Python ready for sandboxes. What takes time to make is kept in the user's cache.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  accessSync,
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { INSIDE, type Mount, mountOfLibrary } from '../../model/runtime.ts';
import { cachedFolder } from '../../support/cache.ts';
import { isInside, runtimeFile } from '../../support/paths.ts';
import type { Interpreter } from './interpreter.ts';

/** What `list_needs` prints. */
interface Needs {
  library: string;
  extensions: string;
  /** `lib` or `lib64`. */
  libraryName: string;
  sharedObjects: string[];
}

const PACKAGE_FOLDERS = ['site-packages', 'dist-packages'];
const PROGRAM_TEST = 'executable';

/** The guest, compiled by the interpreter that will run it. */
export function compileGuest({ program, version }: Interpreter): string {
  const archive = runtimeFile('python-guest.zip');
  const sources = [archive, runtimeFile('python-tools.zip')].map((path) => readFileSync(path));
  const folder = cachedFolder(`python-guest-${hashOf([version, stampOf(program), ...sources])}`, (made) =>
    callTool(program, 'compile_guest', archive, 'rubricon_guest', join(made, 'guest.pyc')),
  );
  return join(folder, 'guest.pyc');
}

/** The standard library and the shared objects that it loads, without any installed package. */
export function findPythonFiles({ program }: Interpreter): Mount[] {
  const { library, extensions, libraryName, sharedObjects }: Needs = JSON.parse(
    callTool(program, 'list_needs'),
  );
  const shared = sharedObjects
    .map(mountOfLibrary)
    .filter(({ inside }, index, all) => all.findIndex((mount) => mount.inside === inside) === index);
  const libraries = shared.filter(({ inside }) => dirname(inside) === INSIDE.libraries);
  // Each mount costs every sandbox time, and there are dozens of these. So one folder has copies of them all.
  const key = hashOf([library, ...libraries.map(({ outside }) => stampOf(outside))]);
  const copies = cachedFolder(`python-libraries-${key}`, (made) => {
    for (const { outside } of libraries)
      copyFileSync(outside, join(made, basename(outside)), constants.COPYFILE_FICLONE);
    mkdirSync(join(made, basename(library)));
    writeFileSync(join(made, PROGRAM_TEST), '', { mode: 0o755 });
  });
  const empty = join(copies, basename(library));
  // Python looks for its library from where the program is.
  const inside = join(INSIDE.program, '../..', libraryName, basename(library));
  return [
    ...shared.filter((mount) => !libraries.includes(mount)),
    ...(allowsPrograms(copies) ? [{ outside: copies, inside: INSIDE.libraries }] : libraries),
    { outside: library, inside },
    ...(isInside(library, extensions) ? [] : [{ outside: extensions, inside: `${inside}/lib-dynload` }]),
    ...PACKAGE_FOLDERS.filter((name) => existsSync(join(library, name))).map((name) => ({
      outside: empty,
      inside: `${inside}/${name}`,
    })),
  ];
}

/** Nothing can be loaded from a disk that is mounted `noexec`. */
function allowsPrograms(copies: string): boolean {
  try {
    accessSync(join(copies, PROGRAM_TEST), constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function callTool(program: string, name: string, ...args: string[]): string {
  const code = `import sys; sys.path.append(sys.argv[1]); from rubricon_tools.installation import ${name}; ${name}(*sys.argv[2:])`;
  return execFileSync(program, ['-I', '-S', '-c', code, runtimeFile('python-tools.zip'), ...args], {
    encoding: 'utf8',
    stdio: 'pipe',
    windowsHide: true,
  });
}

function stampOf(path: string): string {
  const { ino, size, mtimeMs } = statSync(path);
  return `${path} ${ino} ${size} ${mtimeMs}\n`;
}

function hashOf(parts: (string | Buffer)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('hex').slice(0, 24);
}
