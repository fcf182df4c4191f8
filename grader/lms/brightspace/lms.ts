import type { Lms } from '../lms.ts';
import { readBrightspace } from './download.ts';
import { brightspaceGradebook } from './gradebook.ts';

export const brightspace: Lms = {
  kind: 'brightspace',
  name: 'Brightspace',
  description: 'a Brightspace download',
  ids: { areInternal: true },
  readDownload: readBrightspace,
  readGradebook: brightspaceGradebook,
  readRosterHeader: (keys) =>
    keys.includes('orgdefinedid') || keys.includes('endoflineindicator')
      ? { idColumn: 'orgdefinedid' }
      : undefined,
};
