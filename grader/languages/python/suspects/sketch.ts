import type { SourceFiles } from '../../../model/source.ts';
import type { Suspect } from '../../../model/suspect.ts';
import { locator } from '../compile.ts';

export interface Place {
  file: string;
  line: number;
}

/** The lines from `line` to `end`. */
export type Span = Place & { end: number };

/** What tools/suspects/outline.py sees in the student's own files. */
export interface Sketch {
  /** By site number: the function that it is in, and the number of its statement's node. */
  sites: (Span & { node: number; weight: number })[];
  slips: (Span & { advice: string; word: string | null; sites: number[] | null })[];
  /** Functions and classes, the outer ones first. A method's name begins with its class's. */
  definitions: (Span & { name: string; isUsed: boolean })[];
  /** Where the code raises an error on purpose. */
  rejections: Span[];
  /** The statements that call something on import, with the functions that each may run. */
  starts: (Span & { runs: Span[]; asks: boolean })[];
  variables: string[];
  members: string[];
}

export type SuspectMaker = (kind: Suspect['kind'], place: Place, advice?: string) => Suspect;

export function suspectMaker(files: SourceFiles, { definitions }: Sketch): SuspectMaker {
  const locate = locator(files);
  return (kind, { file, line }, advice) => {
    const name = definitions.findLast((span) => holds(span, { file, line }))?.name;
    return {
      kind,
      location: locate(file, line) ?? { file, line },
      ...(name && { name }),
      ...(advice && { advice }),
    };
  };
}

export function holds(span: Span, { file, line }: Place): boolean {
  return span.file === file && span.line <= line && line <= span.end;
}
