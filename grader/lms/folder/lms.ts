import type { Lms } from '../lms.ts';

/** It has no `readDownload`, since it is what a download is when no LMS knows it. Its roster is GitHub Classroom's. */
export const folder: Lms = {
  kind: 'folder',
  name: 'Folder',
  description: 'a folder of submissions',
  ids: { areFolderNames: true },
  readRosterHeader: (keys) =>
    keys.includes('identifier') && keys.includes('githubusername')
      ? { source: 'github', idColumn: 'githubusername', isNamedByAlias: true }
      : undefined,
};
