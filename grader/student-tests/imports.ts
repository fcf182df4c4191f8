import { basename, dirname, relative } from 'node:path/posix';
import type { Language } from '../model/language.ts';
import type { SourceFiles } from '../model/source.ts';

/**
 * A student may keep their tests and their code in other folders than the reference does. An import of the code then
 * leads nowhere, or to a second copy of the student's own. This points each such import at the module that it means.
 */
export function withImportsOfModules(
  language: Language,
  files: SourceFiles,
  modules: SourceFiles,
): SourceFiles {
  const { fileKey, exportedNames } = language;
  const paths = [...new Set([...files.keys(), ...modules.keys()])];
  const keys = new Set([...modules.keys()].map(fileKey));
  const handedIn = new Map([...files].map(([path, text]) => [fileKey(path), text]));

  function moduleMeant(importer: string, specifier: string): string | undefined {
    const found = language.resolveImport(paths, importer, specifier);
    if (found && keys.has(fileKey(found))) return undefined;
    const name = fileKey(basename(found ?? language.likelyFile(specifier)));
    const text = found && files.get(found);
    const exported = exportedNames(text ?? '');
    const fits = [...modules].filter(([path, reference]) => {
      if (text?.trim() && text === handedIn.get(fileKey(path))) return true;
      // A helper may happen to have a module's name.
      const isAlike = !found || exportedNames(reference).some((one) => exported.includes(one));
      return fileKey(basename(path)) === name && isAlike;
    });
    return fits.length === 1 ? fits[0]?.[0] : undefined;
  }

  function redirect(path: string, text: string): string {
    return language.importsOf(path, text).reduce((edited, specifier) => {
      const module = moduleMeant(path, specifier);
      if (!module) return edited;
      const target = `./${relative(`/${dirname(path)}`, `/${module}`)}`;
      return [...`'"\``].reduce(
        (each, quote) => each.replaceAll(quote + specifier + quote, () => quote + target + quote),
        edited,
      );
    }, text);
  }

  return new Map([...files].map(([path, text]) => [path, redirect(path, text)]));
}
