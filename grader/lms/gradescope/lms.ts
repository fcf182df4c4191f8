import type { Lms } from '../lms.ts';
import { readGradescope } from './download.ts';

export const gradescope: Lms = {
  kind: 'gradescope',
  name: 'Gradescope',
  description: 'a Gradescope export',
  readDownload: readGradescope,
  readRosterHeader: (keys) =>
    keys.includes('sid') && keys.includes('email') ? { hasDownloadIds: true } : undefined,
};
