// Finds the machine's CPython.
import { spawnSync } from 'node:child_process';
import { dirname, parse, resolve } from 'node:path';
import { findProgram } from '../../sandbox/levels/machine.ts';
import { UsageError } from '../../support/errors.ts';

export interface Interpreter {
  /** The real program, past any shim, link or virtual environment. */
  program: string;
  /** Such as `3.12.4`. */
  version: string;
}

const OLDEST = { major: 3, minor: 10 };
const ANSWER_MILLISECONDS = 60_000;
/** Any Python can answer it, however old. */
const QUESTION = `import os, sys
path = os.path.realpath(getattr(sys, '_base_executable', '') or sys.executable)
name = sys.implementation.name if hasattr(sys, 'implementation') else 'cpython'
print('%s %d.%d.%d ' % ((name,) + sys.version_info[:3]) + ''.join('%06x' % ord(one) for one in path))`;
const ADVICE =
  `Install Python ${OLDEST.major}.${OLDEST.minor} or later, for example with \`sudo apt install python3\` or from python.org. ` +
  'If you have one already, set RUBRICON_PYTHON to its path.';

/** Throws a `UsageError` that says what is wrong with each Python that it found. */
export function findInterpreter(): Interpreter {
  const chosen = process.env.RUBRICON_PYTHON;
  const names = chosen ? [chosen] : ['python3', 'python', ...(process.platform === 'win32' ? ['py'] : [])];
  const problems: string[] = [];
  for (const name of names) {
    const path = /[\\/]/.test(name) ? resolve(name) : onPath(name);
    const found = path === undefined ? `${name} is not installed` : examine(path);
    if (typeof found !== 'string') return found;
    problems.push(found);
  }
  const problem = `${chosen ? 'RUBRICON_PYTHON is set, but ' : ''}${problems.join(', and ')}`;
  throw new UsageError(`Work in Python needs Python itself: ${problem}.\n${ADVICE}`);
}

/** The current folder and a project's own commands may be a submission's. */
function onPath(name: string): string | undefined {
  const file = process.platform === 'win32' && !name.endsWith('.exe') ? `${name}.exe` : name;
  return findProgram(file, (folder) => resolve(folder) !== process.cwd() && !folder.includes('node_modules'));
}

function examine(path: string): Interpreter | string {
  const { stdout, error } = spawnSync(path, ['-E', '-S', '-c', QUESTION], {
    // A shim picks its Python by a file in the current folder, and Python itself imports from there.
    cwd: parse(dirname(process.execPath)).root,
    encoding: 'utf8',
    timeout: ANSWER_MILLISECONDS,
    windowsHide: true,
  });
  const [, name, version = '', hex = ''] = /^(\w+) (\d+\.\d+\.\d+) ([\da-f]+)\s*$/m.exec(stdout ?? '') ?? [];
  if (!name) return `${path} ${error ? 'cannot be started' : 'does not answer as Python does'}`;
  if (name !== 'cpython') return `${path} is ${name}, and not CPython`;
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if ((major - OLDEST.major || minor - OLDEST.minor) < 0)
    return `${path} is Python ${version}, which is too old`;
  const program = hex.replace(/.{6}/g, (digits) => String.fromCodePoint(Number.parseInt(digits, 16)));
  return { program, version };
}
