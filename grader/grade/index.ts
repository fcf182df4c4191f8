export { renderReport } from '../report/markdown.ts';
export { renderTerminal } from '../report/terminal.ts';
export { loadAssignment } from '../rubric/builtins.ts';
export { writeResult } from './files.ts';
export { gradeSubmission } from './one.ts';
