import { compileFunction } from 'node:vm';
import { buildProgram } from '../../../../grader/languages/javascript/build/build.ts';
import { resolveModule } from '../../../../grader/languages/javascript/resolve.ts';

export function build(files, originals = files) {
  return buildProgram(new Map(Object.entries(files)), new Map(Object.entries(originals)));
}

export async function syntaxErrorOf(text, file = 'main.ts') {
  return (await build({ [file]: text })).program.modules[file].syntaxError;
}

/** A bare loader for `commonjs` modules, enough to see what the built code does. */
export function load({ modules }, path, loaded = new Map()) {
  if (!loaded.has(path)) {
    if (modules[path].syntaxError) throw new SyntaxError(modules[path].syntaxError.message);
    const module = { exports: {} };
    loaded.set(path, module);
    const require = (specifier) =>
      load({ modules }, resolveModule(Object.keys(modules), path, specifier), loaded);
    const names = ['require', 'module', 'exports', '__importMeta'];
    compileFunction(modules[path].code, names, { filename: path })(require, module, module.exports, {
      url: path,
    });
  }
  return loaded.get(path).exports;
}

export async function exportsOf(files) {
  return load((await build(files)).program, Object.keys(files)[0]);
}

export async function thrownAt(built, run) {
  const error = await Promise.resolve()
    .then(run)
    .catch((thrown) => thrown);
  const [, line, column] = /main\.ts:(\d+):(\d+)/.exec(error.stack);
  return built.locate('main.ts', Number(line), Number(column));
}
