import { AS_WRITTEN, SUBMISSION_ROOT } from '../model/program.ts';
import type { SourceLocation } from '../model/source.ts';

/** A page names its scripts by their addresses. */
const FRAME = new RegExp(`^ +at (?:.* \\(|async )?(file://)?${SUBMISSION_ROOT}(.+?):(\\d+):(\\d+)\\)?$`, 'm');

/** The innermost place in the submission's running code that a stack trace names. */
export function firstStudentFrame(stack: string): Required<Omit<SourceLocation, 'code'>> | undefined {
  const [, isAddress, path, line, column] = FRAME.exec(stack.slice(-4000)) ?? [];
  if (path === undefined) return undefined;
  const file = isAddress ? path.replaceAll('%20', ' ') + AS_WRITTEN : path;
  return { file, line: Number(line), column: Number(column) };
}
