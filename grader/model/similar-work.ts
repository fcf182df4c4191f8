// What the summary and the terminal say of a comparison.
import type { Lead } from './leads.ts';

export interface SimilarWork {
  /** How many of the class's submissions were compared, and how many sources from outside it. */
  submissions: number;
  outside: number;
  /** What to call each work, by id. */
  names: Map<string, string>;
  /** `page` is from the output folder, as `classPage` is. */
  open: (Lead & { page?: string })[];
  dismissed: (Lead & { page?: string })[];
  groups: string[][];
  tooShort: string[];
  notices: string[];
  classPage: string;
}
