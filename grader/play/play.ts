import { randomInt } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { MessageChannel, Worker } from 'node:worker_threads';
import { firstStudentFrame } from '../bridge/stack.ts';
import type { IsolationChoice } from '../grade/grader.ts';
import { readSubmission } from '../intake/arrange.ts';
import { readableFiles } from '../intake/data.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Build } from '../model/language.ts';
import { inLanguage, languagesOf } from '../model/rubric.ts';
import type { Submission } from '../model/source.ts';
import { findIsolation } from '../sandbox/probe/probe.ts';
import { UsageError } from '../support/errors.ts';
import { writeWhole } from '../support/files.ts';
import { runtimeFile } from '../support/paths.ts';
import { decodeText } from '../support/text.ts';
import { openKeyboard } from './keyboard.ts';
import type { PlayerData, PlayerRequest } from './requests.ts';
import { harmless, openScreen } from './screen.ts';

export interface PlayOptions {
  /** A submission to play in place of the reference. */
  from?: string;
  seed?: string;
  /** The file for a saved game. */
  save?: string;
  args: string[];
  isolation: IsolationChoice;
  /** The game is the player's own, so it may run where nothing can confine it. */
  isOwnWork?: boolean;
  onWarning?: (message: string) => void;
}

type Ending = Extract<PlayerRequest, { type: 'end' }>;

/** Plays at this process's terminal. Resolves with what went wrong in the game's own code, if anything did. */
export async function playGame(whole: Assignment, options: PlayOptions): Promise<string | undefined> {
  if (!languagesOf(whole).some(({ play }) => play))
    throw new UsageError(`${whole.title} has no game: its rubric names no "play" file.`);
  const { files, data, language } = await workAt(whole, options.from);
  const assignment = inLanguage(whole, language);
  if (!assignment.play) {
    throw new UsageError(
      `${assignment.title} has no game in ${assignment.language.title}: its rubric names no "play" file for that.`,
    );
  }
  const building = assignment.toolchain.build({ files, readable: readableFiles(assignment, files, data) });
  const [build, isolation] = await Promise.all([
    building,
    findIsolation(options.isolation, assignment.language.runtime, options),
  ]);
  const savePath = options.save ?? `${basename(dirname(assignment.path))}.save`;
  const scratchRoot = mkdtempSync(join(realpathSync.native(tmpdir()), 'rubricon-'));
  const screen = openScreen(process.stdout);
  const keyboard = openKeyboard(process.stdin, process.stdout);
  const tidyUp = (): void => {
    keyboard.close();
    screen.restore();
    rmSync(scratchRoot, { recursive: true, force: true, maxRetries: 3 });
  };
  process.on('exit', tidyUp);

  async function answer(request: Exclude<PlayerRequest, Ending>): Promise<string | null> {
    switch (request.type) {
      case 'write':
        screen.write(request.text);
        return null;
      case 'ask': {
        const line = await keyboard.line(harmless(request.text, process.stdout.isTTY));
        // Piped lines are shown, so that the output reads like a game.
        if (line !== null && !process.stdin.isTTY) screen.write(`${line}\n`);
        return line;
      }
      case 'key':
        return keyboard.key();
      case 'load':
        return existsSync(savePath) ? decodeText(readFileSync(savePath)) : null;
      case 'save':
        writeWhole(savePath, request.text);
        return null;
    }
  }

  try {
    const seed = options.seed ?? `${randomInt(2 ** 47)}`;
    const game = { program: build.program, runner: assignment.play, seed, args: options.args };
    const { problem, complaint } = await runPlayer(
      {
        ...game,
        isolation,
        script: assignment.language.runtime.guestScript,
        limits: assignment.limits,
        scratchRoot,
      },
      answer,
    );
    if (complaint) throw new UsageError(complaint.slice(0, 2000));
    return problem && explain(problem, build);
  } finally {
    process.off('exit', tidyUp);
    tidyUp();
  }
}

async function workAt(assignment: Assignment, path: string | undefined): Promise<Submission> {
  if (path === undefined) return { files: assignment.referenceFiles, notes: [] };
  const intake = await readSubmission(assignment, path);
  if (intake.status !== 'ready') throw new UsageError(`${path} cannot be played. ${intake.reason}`);
  return intake.submission;
}

function runPlayer(
  data: Omit<PlayerData, 'answers' | 'flag'>,
  answer: (request: Exclude<PlayerRequest, Ending>) => Promise<string | null>,
): Promise<Ending> {
  const { port1, port2: answers } = new MessageChannel();
  const flag = new Int32Array(new SharedArrayBuffer(4));
  const player = new Worker(runtimeFile('player.js'), {
    workerData: { ...data, answers, flag },
    transferList: [answers],
  });
  return new Promise<Ending>((resolve, reject) => {
    player.on('error', reject).on('message', (request: PlayerRequest) => {
      if (request.type === 'end') return resolve(request);
      answer(request).then((text) => {
        port1.postMessage(text);
        Atomics.store(flag, 0, 1);
        Atomics.notify(flag, 0);
      }, reject);
    });
  }).finally(() => player.terminate());
}

function explain(problem: NonNullable<Ending['problem']>, build: Build): string {
  const module = build.program.modules[problem.uncompiledFile ?? ''];
  const frame = firstStudentFrame(problem.stack);
  const { message, location } =
    module && 'syntaxError' in module
      ? module.syntaxError
      : { message: problem.message, location: frame && build.locate(frame.file, frame.line, frame.column) };
  const place = location ? `\n  at ${location.file}:${location.line}: ${location.code?.trim() ?? ''}` : '';
  return `The game stopped: ${message.slice(0, 1000)}${place}`;
}
