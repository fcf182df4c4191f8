// A suite may read the files that a page is made of. It then gets the student's.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isMarkup, syntaxOf } from '../../languages/javascript/files.ts';
import { resolveModule } from '../../languages/javascript/resolve.ts';
import type { Program } from '../../model/program.ts';
import { inertScript } from '../../protocol/page/operations.ts';
import type { AuthoredFile, FindAuthored } from '../authored-files.ts';

export interface PageTexts {
  /** Whether the suite has read any. */
  isUsed: boolean;
  /** Throws if the student did not hand it in. */
  read(path: string): string;
  /** Where the student's copy of one of the assignment's files is, if the suite may read it. */
  locate(path: string, needsText: boolean): string | undefined;
}

/** `folder` is the worker's own. Scripts can be read only where there is a page to run them. */
export function pageTexts(
  { texts = {} }: Program,
  find: FindAuthored,
  folder: string,
  hasPage: boolean,
): PageTexts {
  const paths = Object.keys(texts);
  const textAt = (path: string): string | undefined => {
    const found = resolveModule(paths, '', `./${path}`);
    const text = found === undefined ? undefined : texts[found]?.written;
    return text === undefined || isMarkup(path) ? text : inertScript(found as string, text);
  };
  const result: PageTexts = {
    isUsed: false,
    read(path) {
      result.isUsed = true;
      const text = textAt(path);
      if (text === undefined) throw new Error(`The tests need the file ${path}, which was not handed in.`);
      return text;
    },
    locate(given, needsText) {
      const file =
        isMarkup(given) || (hasPage && needsText && syntaxOf(given) === 'js') ? find(given) : undefined;
      if (!file || (file.isProvided && isMarkup(given))) return undefined;
      const location = join(folder, file.path);
      if (!needsText && textAt(file.path) === undefined) return join(folder, '.absent');
      mkdirSync(dirname(location), { recursive: true });
      writeFileSync(location, result.read(file.path));
      return location;
    },
  };
  return result;
}

/** In-process the reference is the submission, so a suite that reads the starter's page must get the reference's. */
export function referenceTexts(
  authored: readonly AuthoredFile[],
  find: FindAuthored,
  hasPage: boolean,
): PageTexts {
  // The reference's copy of a file is listed first.
  const locationOf = (wanted?: string): string | undefined =>
    authored.find(({ path }) => path === wanted)?.location;
  return {
    isUsed: false,
    read: (path) => readFileSync(locationOf(path) ?? path, 'utf8'),
    locate: (given) =>
      isMarkup(given) || (hasPage && syntaxOf(given) === 'js') ? locationOf(find(given)?.path) : undefined,
  };
}
