import type { Lms } from '../lms.ts';
import { readCanvas } from './download.ts';
import { canvasGradebook } from './gradebook.ts';

export const canvas: Lms = {
  kind: 'canvas',
  name: 'Canvas',
  description: 'a Canvas download',
  readDownload: readCanvas,
  readGradebook: canvasGradebook,
  readRosterHeader(keys) {
    const has = (key: string): boolean => keys.includes(key);
    const hasNames = has('student') || (keys[0] === 'lastname' && has('firstname'));
    if (!has('id') || !(has('sisloginid') || has('sisuserid') || (hasNames && has('section'))))
      return undefined;
    return { hasDownloadIds: true, hasSubheadings: true, testStudent: /^(?:studenttest|teststudent)$/ };
  },
};
