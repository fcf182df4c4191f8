import type { Lms } from '../lms.ts';
import { readBlackboard } from './download.ts';
import { blackboardGradebook } from './gradebook.ts';

export const blackboard: Lms = {
  kind: 'blackboard',
  name: 'Blackboard',
  description: 'a Blackboard download',
  readDownload: readBlackboard,
  readGradebook: blackboardGradebook,
  readRosterHeader: (keys) =>
    keys.includes('username') && keys.some((key) => /^lastaccess$|^availability$|totalpts/.test(key))
      ? { idColumn: 'username', hasDownloadIds: true }
      : undefined,
};
