import type { Entry } from '../model/entry.ts';
import type { Choice, HandedIn } from './candidates.ts';
import type { FoundProject } from './root.ts';

/** A file of the project. One with no entry is the assignment's own copy. */
export interface Placed {
  text: string;
  entry?: Entry;
}

/** The project as it is being put together from what was handed in. */
export interface Project extends HandedIn, FoundProject {
  files: Map<string, Placed>;
  used: Set<Entry>;
}

export function put(project: Project, path: string, { entry, text }: Pick<Choice, 'entry' | 'text'>): void {
  project.files.set(path, { entry, text });
  project.used.add(entry);
}

/** The path of the file that fills a place, in whatever letter case and kind of script. */
export function occupantOf({ language, files }: Project, place: string): string | undefined {
  return [...files.keys()].find((path) => language.fileKey(path) === language.fileKey(place));
}

/** Whether an entry is free to be moved to another folder. Two versions of a project are never mixed. */
export function isStray({ used, copies }: Project, entry: Entry): boolean {
  return !used.has(entry) && !copies.some((folder) => entry.path.startsWith(folder));
}
