// CPython, as the program that a sandbox runs.
import { execFileSync } from 'node:child_process';
import { basename } from 'node:path';
import { INSIDE, type Runtime } from '../../model/runtime.ts';
import { once } from '../../support/once.ts';
import { runtimeFile } from '../../support/paths.ts';

const QUESTION =
  'import os, sys; print(os.path.realpath(sys.executable)); print(os.path.dirname(os.__file__))';

export const pythonRuntime: () => Runtime = once(() => {
  const answer = execFileSync(process.env.RUBRICON_PYTHON ?? 'python3', ['-I', '-c', QUESTION], {
    encoding: 'utf8',
  });
  const [program = '', library = ''] = answer.split('\n');
  const needed = execFileSync('sh', ['-c', 'ldd "$0" "$1"/lib-dynload/*.so', program, library], {
    encoding: 'utf8',
  });
  const shared = [...new Set(needed.match(/\/\S+(?= \(0x)/g))];
  return {
    program,
    arguments: ['-S', '-B', '{script}'],
    mounts: () => [
      ...shared.map((path) => ({
        outside: path,
        inside: /^ld(64)?[-.]/.test(basename(path)) ? path : `${INSIDE.libraries}/${basename(path)}`,
      })),
      { outside: library, inside: `${INSIDE.libraries}/${basename(library)}` },
    ],
    guestScript: runtimeFile('python-guest.zip'),
    trialScript: () => "import os\nos.write(3, b'ok')\nos.read(3, 1)",
  };
});
