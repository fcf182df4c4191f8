import type { Lms } from '../lms.ts';
import { readAttemptFolder } from './download.ts';

export const attemptFolder: Lms = {
  kind: 'attempt-folder',
  name: 'Folder of attempts',
  description: 'a folder of attempts',
  mayBeEmpty: true,
  readDownload: readAttemptFolder,
  readRosterHeader: () => undefined,
};
