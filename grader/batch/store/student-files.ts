// The files that are published for one student.

import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Enrolment } from '../../model/classroom.ts';
import type { Result } from '../../model/result.ts';
import type { Rubric } from '../../model/rubric.ts';
import type { SourceFiles } from '../../model/source.ts';
import { reportHtml } from '../../report/html.ts';
import { renderReport } from '../../report/markdown.ts';
import { renderStaffPage } from '../../review/page.ts';
import { writeWhole } from '../../support/files.ts';

export function pathsOf(
  out: string,
  folder: string,
): Record<'result' | 'report' | 'reportHtml' | 'feedback' | 'feedbackHtml' | 'page', string> {
  return {
    result: join(out, 'students', folder, 'result.json'),
    report: join(out, 'students', folder, 'report.md'),
    feedback: join(out, 'feedback', `${folder}.md`),
    reportHtml: join(out, 'students', folder, 'report.html'),
    feedbackHtml: join(out, 'feedback', `${folder}.html`),
    page: join(out, 'staff', `${folder}.html`),
  };
}

export function writeStudentFiles(
  out: string,
  folder: string,
  { result, files, rubric }: { result: Result; files: SourceFiles; rubric: Rubric },
): void {
  const paths = pathsOf(out, folder);
  const report = renderReport(result);
  const html = reportHtml(report);
  for (const path of [paths.report, paths.feedback]) writeWhole(path, report);
  for (const path of [paths.reportHtml, paths.feedbackHtml]) writeWhole(path, html);
  writeWhole(paths.page, renderStaffPage(result, files, rubric));
  writeWhole(paths.result, `${JSON.stringify(result, null, 2)}\n`);
}

/** Changes the results of students who have left the class to `removed/`, so that nothing stale is handed back. */
export function setAsideLeavers(out: string, enrolments: Enrolment[]): void {
  const students = join(out, 'students');
  const current = new Set(enrolments.map(({ folder }) => folder));
  for (const folder of existsSync(students) ? readdirSync(students) : []) {
    const paths = pathsOf(out, folder);
    if (current.has(folder) || !existsSync(paths.report)) continue;
    for (const path of [paths.feedback, paths.feedbackHtml, paths.page]) rmSync(path, { force: true });
    mkdirSync(join(out, 'removed'), { recursive: true });
    rmSync(join(out, 'removed', folder), { recursive: true, force: true });
    renameSync(join(students, folder), join(out, 'removed', folder));
  }
}
