import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterAll, expect } from 'vitest';
import { ZipFile } from 'yazl';
import { assignmentOf } from '../../grader/assignment/assignment.ts';
import { arrangeSubmission } from '../../grader/intake/arrange.ts';
import { DEFAULT_LIMITS } from '../../grader/model/limits.ts';

export const STUB = "export function play() {\n  throw new Error('TODO');\n}\n";
export const GAME = 'export function play() {\n  return 1;\n}\n';
export const OTHER_GAME = 'export function play() {\n  return 2;\n}\n';
export const IO = 'export const print = console.log;\n';

const scratch = mkdtempSync(join(tmpdir(), 'rubricon-intake-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export function folderOf(files) {
  const root = mkdtempSync(join(scratch, 'folder-'));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), contents);
  }
  return root;
}

export function fileOf(name, contents) {
  return join(folderOf({ [name]: contents }), name);
}

export function zipOf(files, optionsByPath = {}) {
  const zip = new ZipFile();
  for (const [path, contents] of Object.entries(files)) {
    zip.addBuffer(Buffer.from(contents), path, optionsByPath[path]);
  }
  zip.end();
  return buffer(zip.outputStream);
}

export function rubricOf({ reference, starter = undefined, files, provided = [], suites = [] }) {
  const root = folderOf(reference);
  return assignmentOf({
    path: join(root, 'rubric.json'),
    title: 'Sample',
    reference: root,
    starter: starter && folderOf(starter),
    files,
    provided,
    packages: [],
    suites: suites.map((suite) => join(root, suite)),
    criteria: [],
    limits: DEFAULT_LIMITS,
  });
}

/** One script to write, one provided, and room for the student's own helpers. */
export const gameRubric = rubricOf({
  reference: { 'src/game.ts': GAME, 'src/io.ts': IO },
  starter: { 'src/game.ts': STUB },
  files: ['src/**/*.ts'],
  provided: ['src/io.ts'],
});

export function arrange(rubric, files) {
  const entries = Object.entries(files).map(([path, contents]) => {
    const bytes = Buffer.from(contents);
    return { path, size: bytes.length, kind: 'file', read: async () => bytes };
  });
  return arrangeSubmission(rubric, entries);
}

export async function ready(pending) {
  const intake = await pending;
  expect(intake.reason).toBeUndefined();
  return { files: Object.fromEntries(intake.submission.files), notes: intake.submission.notes };
}

export async function refusal(pending) {
  const intake = await pending;
  expect(intake.status).toBe('needs-attention');
  return intake.reason;
}
