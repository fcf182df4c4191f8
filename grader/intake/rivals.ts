import { type Candidate, examine } from './candidates.ts';
import { quote, quoteAll } from './entry.ts';
import { folderOf } from './names.ts';
import { occupantOf, type Project } from './project.ts';
import { pathIn } from './root.ts';

/** Tells staff which of a file's differing copies was graded, and why. Copies that are the same change no mark. */
export async function rivalFlags(project: Project, passedOver: readonly Candidate[]): Promise<string[]> {
  const { language, layout, files, root } = project;
  const flags: string[] = [];
  for (const place of layout.places.filter(language.isSource)) {
    const { entry, text } = files.get(occupantOf(project, place) ?? '') ?? {};
    if (!entry) continue;
    const untouched: string[] = [];
    const edited: string[] = [];
    for (const candidate of passedOver.filter((one) => one.place === place)) {
      const { path } = candidate.entry;
      const isCompiled =
        language.compiledFrom(path) !== undefined &&
        language.compiledFrom(entry.path) === undefined &&
        folderOf(path) !== folderOf(entry.path);
      if (isCompiled || layout.provided.includes(pathIn(root, candidate.entry) ?? '')) continue;
      const rival = await examine(project, candidate);
      if (rival.text !== text) (rival.isEdited ? edited : untouched).push(path);
    }
    const graded = `${quote(entry.path)} was graded`;
    if (untouched.length > 0)
      flags.push(`${graded}, since there is no work beyond the starter in ${quoteAll(untouched)}.`);
    if (edited.length > 0) {
      flags.push(
        `${graded}, since its name and folder are nearest to ${quote(place)}. There is other work in ${quoteAll(edited)}, which may be newer.`,
      );
    }
  }
  return flags;
}
