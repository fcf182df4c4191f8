// A page's suite may evaluate text that came from the student, such as an inline script. That happens in the sandbox.
import { syncBuiltinESMExports } from 'node:module';
import vm from 'node:vm';
import { callerFiles } from '../../protocol/callers.ts';
import { isLibrarys } from './names.ts';

type Callable = (...args: unknown[]) => unknown;

const VM_RUNNERS = ['runInContext', 'runInNewContext', 'runInThisContext', 'compileFunction', 'Script'];
const NOT_VM =
  "runs text with node:vm, which would be outside the sandbox. Use eval, or a page's script element.";

/** Libraries keep the real ones, since they compile code of their own. Returns the function that undoes it. */
export function redirectEvaluation(
  evaluate: (code: string) => unknown,
  refuse: (what: string) => never,
): () => void {
  const undoings = [
    intercept(globalThis, 'eval', ([code]) => (typeof code === 'string' ? evaluate(code) : code)),
    intercept(globalThis, 'Function', (args) =>
      evaluate(`(function (${args.slice(0, -1).join()}\n) { ${args.at(-1) ?? ''}\n})`),
    ),
    ...VM_RUNNERS.map((name) => intercept(vm, name, () => refuse(NOT_VM))),
  ];
  syncBuiltinESMExports();
  return () => {
    for (const undo of undoings) undo();
    syncBuiltinESMExports();
  };
}

function intercept(owner: object, key: string, instead: (args: unknown[]) => unknown): () => void {
  const real = Reflect.get(owner, key) as Callable;
  const isAllowed = (trap: (...args: never[]) => unknown): boolean =>
    isLibrarys(callerFiles(trap, 3).find(Boolean) ?? '');
  const replacement: Callable = new Proxy(real, {
    apply: function apply(_, self, args): unknown {
      return isAllowed(apply) ? Reflect.apply(real, self, args) : instead(args);
    },
    construct: function construct(_, args, made): object {
      return isAllowed(construct) ? Reflect.construct(real, args, made) : (instead(args) as object);
    },
  });
  Reflect.set(owner, key, replacement);
  return () => void Reflect.set(owner, key, real);
}
