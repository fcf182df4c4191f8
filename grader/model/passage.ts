/** The name of a function that has none, and of a loop or a branch outside every function. */
export const UNNAMED = 'top-level code';

/** Marks a function of the starter's that students are meant to have. */
export const GIVEN_MARK = /@given\b/;

/** A part of an author's code. */
export interface Passage {
  name: string;
  line: number;
  /** See `tokensOf`. Comments are left out. */
  tokens: string[];
}

/** A function, whose `tokens` are those of its body. */
export interface FunctionPassage extends Passage {
  /** The tokens of its name, its parameters and its body. */
  declaration: string[];
  /** It lies in no class and no other function. */
  isTopLevel: boolean;
  /** Its comment, or that of its class, says `@given`. */
  isMarkedGiven: boolean;
  /** The tokens of each `throw` that it reaches with no condition. */
  throws: string[][];
}

/** What the search for leaks needs to know of a language. */
export interface PassageReader {
  /** Each function that has a name or lies in no other, and each loop or branch at the top of the file. */
  functionsIn(path: string, text: string): FunctionPassage[];
  /** The names that code puts to use. To declare, import or export a name is no use of it, nor is recursion. */
  namesUsedIn(path: string, text: string): Set<string>;
  /** Code as a build or a minifier leaves it, in the file that it would then be in. */
  built(path: string, text: string, minify: boolean): { path: string; text: string };
  /** The name of the method that sets up an object. */
  initialiser: string;
}
