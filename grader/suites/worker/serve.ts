import { dirname, join } from 'node:path';
import { getHeapStatistics } from 'node:v8';
import { Channel } from '../../bridge/channel.ts';
import { nameNodeModules } from '../../bridge/names.ts';
import { Stopped } from '../../bridge/stop.ts';
import { notationOf } from '../../languages/notation.ts';
import type { Program } from '../../model/program.ts';
import { createLauncher } from '../../sandbox/caller/launcher.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import { authoredFinder } from '../authored-files.ts';
import { pageTexts, referenceTexts } from '../files/page-texts.ts';
import { redirectFiles } from '../files/redirect.ts';
import { SharedFiles } from '../files/shared-files.ts';
import { type FileResult, UNDER_TEST, type WorkerReport } from '../messages.ts';
import { takeOverChildProcess } from '../programs/child-process.ts';
import { STYLES } from '../styles/styles.ts';
import { FileRun } from '../vitest/file-run.ts';
import { currentRun, setCurrentRun } from '../vitest/hooks.ts';
import { rememberGlobals } from '../vitest/hygiene.ts';
import { joinVitest } from '../vitest/session.ts';
import { cacheBundles } from './code-cache.ts';
import { closeGate } from './gate.ts';
import type { Inbox } from './inbox.ts';
import { openJournal } from './journal.ts';
import { sharePackages } from './packages.ts';
import { takeOverRequire } from './require.ts';
import { switchProgram } from './switch-program.ts';

const BLOATED_BYTES = 256 * MEGABYTE;
const send = (process.send as NonNullable<typeof process.send>).bind(process);

/** Joins Vitest as a worker, and then runs the suite files that the main process sends, until it hangs up. */
export async function runOrders(inbox: Inbox): Promise<void> {
  const setup = await inbox.setup;
  const { isolation, limits, script, folder, authored, inProcess, runSkipped } = setup;
  const journal = openJournal(folder);
  const launcher = createLauncher({
    isolation,
    limits,
    script,
    spare: !inProcess,
    scratchRoot: dirname(folder),
    exitWithParent: true,
    journalFd: journal.fd,
  });
  const session = await joinVitest((message) => send(message), inbox.onVitestMessage, setup);
  const makeStyle = await STYLES[setup.runner]();
  const page = setup.pages && (await import('../page/environment.ts'));
  const libraries = setup.pages && (await page?.loadLibraries(setup.pages));
  const find = authoredFinder(authored);
  const loader = takeOverRequire(setup);
  const refuse = (what: string): never => currentRun().refuse(what, session.callerInSuite());
  if (!inProcess) closeGate(authored, refuse);
  takeOverChildProcess(() => currentRun().programs, refuse);
  process.chdir(setup.folders.home);
  let files: SharedFiles | undefined;
  redirectFiles(() => files);
  const openServers =
    setup.hasServers && (await (await import('../servers/network.ts')).takeOverNetwork(limits));
  if (!inProcess) nameNodeModules();

  let program = setup.reference;
  let runCount = 0;
  /** The last run was an audit's, so its sandbox has held only the author's own code. */
  let wasShortened = false;
  let channel: Channel | undefined;
  let restoreGlobals: (() => void) | undefined;
  for (;;) {
    const order = await inbox.nextOrder();
    let closePages: (() => void) | undefined;
    const report = await attempt(async () => {
      const isReusable = wasShortened && order.shortcuts !== undefined;
      wasShortened = order.shortcuts !== undefined;
      if (order.program && isReusable && switchProgram(channel, program, order.program)) {
        program = order.program;
      } else if (order.program) {
        program = order.program;
        channel?.stop(new Stopped('crash', 'The next submission has begun.'));
        cacheBundles(launcher, limits, order.program);
        channel = new Channel(
          launcher.launch(),
          limits,
          order.program,
          UNDER_TEST,
          await notationOf(program),
        );
      }
      if (!channel && !inProcess) throw new Error('The worker was replaced in the middle of a submission.');
      const { trust, usesChance } = session;
      files = new SharedFiles(join(folder, `files-${++runCount}`), setup.folders);
      files.texts = inProcess
        ? referenceTexts(authored, find, page !== undefined)
        : pageTexts(program as Program, find, join(folder, 'texts'), page !== undefined);
      const run = new FileRun(order, {
        program: program as Program,
        authored,
        files,
        channel,
        limits,
        launcher,
        journal,
        trust,
        runSkipped,
        usesChance,
      });
      if (openServers) run.servers = openServers(run);
      setCurrentRun(run, async (path, importModule) => {
        session.prepare();
        restoreGlobals ??= rememberGlobals();
        if (page && setup.pages && libraries) {
          const { connection } = run;
          const given = {
            setup: setup.pages,
            libraries,
            runner: setup.runner,
            suite: path,
            connection,
            refuse,
          };
          const pages = page.beginPageRun({
            ...given,
            program: program as Program,
            files: files as SharedFiles,
          });
          [run.packageFor, closePages] = [pages.packageFor, pages.close];
          if (pages.scene) run.scenes.push(pages.scene);
        }
        run.connection?.beginSuite(page !== undefined);
        const style = makeStyle(loader);
        Object.assign(globalThis, style.globals);
        [run.runnerModule] = Object.values(style.modules);
        loader.restart(style.modules);
        const load = (file: string): unknown =>
          file in setup.commonJs ? loader.require(file) : importModule(file);
        if (run.connection) await sharePackages(run.connection, path, setup);
        for (const file of setup.setup) {
          const exports = await load(setup.replace[file] ?? file);
          style.onSetUp?.(exports);
        }
        await load(path);
      });
      return run.finish(session.runFile(order.path));
    });
    const isSpoiled = isFault(report) || !succeeds(closePages) || !succeeds(restoreGlobals);
    send({ ...report, isSpoiled, isBloated: getHeapStatistics().used_heap_size > BLOATED_BYTES });
  }
}

async function attempt(work: () => Promise<FileResult>): Promise<WorkerReport> {
  try {
    return { rubricon: 'result', result: await work() };
  } catch (error) {
    return {
      rubricon: 'error',
      message: error instanceof Error ? (error.stack ?? error.message) : String(error),
    };
  }
}

function isFault(report: WorkerReport): boolean {
  return (
    report.rubricon === 'error' ||
    report.result.verdicts.some(([, { outcome }]) => outcome === 'grader-fault')
  );
}

function succeeds(work: (() => void) | undefined): boolean {
  try {
    work?.();
    return true;
  } catch {
    return false;
  }
}
