// Runs instrumented code in a plain Python process, with the guest's own counters and no sandbox.
import { type ChildProcess, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { afterAll } from 'vitest';
import { pythonRuntime } from '../../../grader/languages/python/runtime.ts';
import { openToolchain } from '../../../grader/languages/python/toolchain.ts';
import { PACKAGE_ROOT } from '../../../grader/support/paths.ts';

type Sources = string | Record<string, string>;

const RUNNER = `
import json, sys
sys.path.insert(0, sys.argv[1])
from guest import counters, installed, loops, modules, outbox
modules.install_importer()
counters.install_counters()
def sites():
    outbox.forget_sites()
    return outbox._extras.pop("ran", [])
for line in sys.stdin:
    modules.forget()
    loops.forget_stopped_loop({"seed": 0})
    installed.install(json.loads(line))
    answer = {"loadSites": []}
    try:
        module = modules.import_file("main.py")
        answer["loadSites"] = sites()
        answer["value"] = repr(module.main(2, [3, 1, 2]))
    except BaseException as error:
        answer["error"] = f"{type(error).__name__}: {error}"
        entry = error.__traceback__
        while entry:
            if entry.tb_frame.f_code.co_filename.startswith("/submission/"):
                answer["line"] = entry.tb_lineno
            entry = entry.tb_next
    sys.stderr.write(json.dumps({**answer, "ranSites": sites()}) + "\\n")
`;

let runner: { child: ChildProcess; lines: AsyncIterator<string> } | undefined;
afterAll(() => runner?.child.kill());

/** Imports main.py and calls its `main`, with `n` as 2 and `items` as [3, 1, 2]. */
export async function runMain({ program }) {
  if (!runner) {
    const args = ['-I', '-B', '-c', RUNNER, `${PACKAGE_ROOT}/grader/languages/python`];
    const child = spawn(pythonRuntime().program, args, { stdio: ['pipe', 'ignore', 'pipe', 'pipe'] });
    runner = { child, lines: createInterface({ input: child.stderr })[Symbol.asyncIterator]() };
  }
  runner.child.stdin.write(`${JSON.stringify(program)}\n`);
  return JSON.parse((await runner.lines.next()).value);
}

export function toolchainFor(
  criteria = [],
  {
    starter = {} as Sources,
    reference = inMain('pass') as Sources,
    provided = [],
    camelCase = true,
    names = {},
  } = {},
) {
  const translation = { modules: {}, names, errors: {}, returns: {}, camelCase };
  return openToolchain({ provided, criteria, translation }, filesOf(starter), filesOf(reference));
}

export function build(sources: Sources, toolchain = toolchainFor(), instrumented?) {
  return toolchain.build({ files: filesOf(sources), instrumented, readable: new Map() });
}

/** Runs `main` as one test, and gives the first finding. */
export async function check(structure, sources: Sources, options = {}) {
  const toolchain = toolchainFor([{ id: 'technique', kind: 'structure', structure }], options);
  const { instrumented, findings } = await toolchain.inspect(filesOf(sources));
  const { loadSites, ranSites, error } = await runMain(await build(sources, toolchain, instrumented));
  if (error && structure.required && !options.mayThrow) throw new Error(error);
  const verdicts = new Map([['test', { outcome: 'passed', ranSites }]]);
  return (await findings({ verdicts, loadSites }, [{ id: 'test' }])).get('technique')[0];
}

export const required = (rule, sources, options?) => check({ required: [ruleOf(rule)] }, sources, options);
export const banned = (rule, sources, options?) => check({ banned: [ruleOf(rule)] }, sources, options);

export function inMain(body: string) {
  return `def main(n, items):\n${body.replace(/^/gm, '    ')}\n`;
}

export function filesOf(sources: Sources) {
  return new Map(Object.entries(typeof sources === 'string' ? { 'main.py': sources } : sources));
}

function ruleOf(rule) {
  return typeof rule === 'string' ? { construct: rule } : rule;
}
