import { MEGABYTE } from '../support/sizes.ts';
import { Refusal } from './entry.ts';

/** docs/reference/submissions.md states these. Ignored folders count only toward a zip's own size and entries. */
export const INTAKE_LIMITS = {
  files: 5000,
  folderDepth: 32,
  pathLength: 1024,
  zipBytes: 512 * MEGABYTE,
  zipEntries: 200_000,
  unpackedBytes: 512 * MEGABYTE,
  innerZips: 20,
  innerZipDepth: 3,
  sourceFiles: 500,
  sourceFileBytes: MEGABYTE,
  sourceBytes: 8 * MEGABYTE,
  dataBytes: 16 * MEGABYTE,
} as const;

export function megabytes(bytes: number): string {
  return `${Math.ceil((bytes / MEGABYTE) * 10) / 10} MB`;
}

export function checkCount(count: number): void {
  if (count > INTAKE_LIMITS.files) {
    throw new Refusal(
      `The submission holds more than the limit of ${INTAKE_LIMITS.files} files and folders.`,
    );
  }
}

export function checkDepth(path: string): void {
  const { folderDepth, pathLength } = INTAKE_LIMITS;
  if (path.length > pathLength) {
    throw new Refusal(`The submission has a path longer than the limit of ${pathLength} characters.`);
  }
  if (path.split('/').length - 1 > folderDepth) {
    throw new Refusal(`The submission's folders are nested deeper than the limit of ${folderDepth}.`);
  }
}
