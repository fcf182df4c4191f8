export { loadAssignment } from '../assignment/rubric/builtins.ts';
export { renderReport } from '../report/markdown.ts';
export { renderTerminal } from '../report/terminal.ts';
export { writeResult } from '../support/files.ts';
export { gradeSubmission } from './one.ts';
