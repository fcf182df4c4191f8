import { SUBMISSION_ROOT } from '../model/program.ts';
import type { SourceLocation } from '../model/source.ts';

const FRAME = new RegExp(`^ +at (?:.* \\(|async )?${SUBMISSION_ROOT}(.+?):(\\d+):(\\d+)\\)?$`, 'm');

/** The innermost place in the submission's compiled code that a stack trace names. */
export function firstStudentFrame(stack: string): Required<Omit<SourceLocation, 'code'>> | undefined {
  const [, file, line, column] = FRAME.exec(stack.slice(-4000)) ?? [];
  return file === undefined ? undefined : { file, line: Number(line), column: Number(column) };
}
