import type { Lms } from '../lms.ts';
import { readMoodle } from './download.ts';
import { moodleGradeExport, moodleWorksheet, readStatus } from './gradebook.ts';

export const moodle: Lms = {
  kind: 'moodle',
  name: 'Moodle',
  description: 'a Moodle download',
  ids: {
    areInternal: true,
    areSharedWithGroups: true,
    blind: { name: 'participant', advice: "Use Moodle's grading worksheet as the roster." },
  },
  readDownload: readMoodle,
  readGradebook: (...table) => moodleGradeExport(...table) ?? moodleWorksheet(...table),
  readRosterHeader(keys) {
    const has = (key: string): boolean => keys.includes(key);
    if (!(has('identifier') && has('grade')) && !(has('idnumber') && has('emailaddress'))) return undefined;
    return { idColumn: 'identifier', hasDownloadIds: has('identifier'), hasRecordedTimes: true };
  },
  readStatus,
  feedback: {
    fileName: 'moodle-feedback.zip',
    pack: async (...sources) => (await import('./feedback.ts')).packFeedback(...sources),
  },
};
