// A beginner's script exports nothing. These make its top-level names its exports, as a page would see them.

const LOOK_UP = '__rubriconLookUp';
const NOT_NAMES = new Set([
  'this',
  'arguments',
  'module',
  'exports',
  'require',
  '__filename',
  '__dirname',
  '__importMeta',
]);

/** To put at the end of the script, in its own scope. */
export const SCRIPT_ENDING = `\n;module.${LOOK_UP} = function () { return eval(arguments[0]); };\n`;

type LookUp = (code: string, value?: unknown) => unknown;

/** Runs a script that ends in `SCRIPT_ENDING`, and exports each name that it has declared or made global. */
export function runAsScript(code: string, module: { exports: unknown }, run: () => void): void {
  const before = Object.getOwnPropertyDescriptors(globalThis);
  run();
  const lookUp = Reflect.get(module, LOOK_UP) as LookUp | undefined;
  const exports = Object(module.exports) as object;
  // The script may hold any code, so its words are tried in its scope and no parser is needed.
  for (const name of new Set(code.match(/[\p{ID_Start}$_][\p{ID_Continue}$]*/gu))) {
    if (
      !lookUp ||
      NOT_NAMES.has(name) ||
      Object.hasOwn(exports, name) ||
      !isDeclared(name, lookUp, Object.hasOwn(before, name))
    )
      continue;
    const set = (value: unknown): void => void lookUp(`${name} = arguments[1]`, value);
    Reflect.defineProperty(exports, name, {
      get: () => lookUp(name),
      set,
      enumerable: true,
      configurable: true,
    });
  }
}

function isDeclared(name: string, lookUp: LookUp, wasGlobal: boolean): boolean {
  try {
    // Only a name can be a parameter, so this throws for words such as `true`.
    const value = lookUp(`((${name}) => {}, ${name})`);
    return !(wasGlobal || name in Object.prototype) || !Object.is(value, Reflect.get(globalThis, name));
  } catch {
    return false;
  }
}
