/** A comment or a string. One that is never closed is read as code. */
export interface Quoting {
  kind: 'comment' | 'text';
  /** Neither pattern may have a capturing group. */
  open: RegExp;
  close: RegExp;
  multiline?: true;
  /** Code inside it, as the first group of a global pattern. */
  holes?: RegExp;
}

/** As much of a language as it takes to compare code that may not parse. */
export interface Lexicon {
  extensions: string[];
  /** Of two that open at one place, the first is taken. */
  quotings: Quoting[];
  keywords: Set<string>;
  /** Words that can come and go without changing what a program does. */
  modifiers: Set<string>;
  /** Spellings that can stand in for another. */
  synonyms: Map<string, string>;
  /** Words that begin an import. */
  imports: Set<string>;
  /** Keywords that come right before the name of a new variable or function. */
  declarers: Set<string>;
  /** A variable is declared by one of `declarers`, by a type before its name, or by its first assignment. */
  variables: 'keyword' | 'type' | 'assignment';
  blocks: 'braces' | 'indentation';
  /** A line break can end a statement. */
  endsAtLine: boolean;
  /** Names that the runtime calls. */
  entryPoints: RegExp;
}

export const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/));
