import { closeSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { messageOf } from '../../support/errors.ts';
import type { Control } from '../control.ts';
import type { Plan } from '../levels/command.ts';
import { type GuestProcess, startGuestProcess } from '../levels/guest-process.ts';
import type { Mailbox } from '../mailbox.ts';
import { type MemoryBudget, memoryBudget } from '../memory.ts';
import { askResidentBytes, isCallerSleeping, isSleeping } from '../meter.ts';
import { deletedBytesHeldBy, isScratchFull, removeFolder } from '../scratch.ts';
import { checkMemory, checkProcess } from '../watchdog.ts';
import { watchForEvasion } from './evasion.ts';
import { type Relay, startRelay, surrenderSocket } from './relay.ts';

/** Walking the scratch folder and running `ps` cost more than a look at `/proc`, so they happen less often. */
const SURVEY_SECONDS = 0.1;
/** `ps` is a process of its own, so it runs less often still while no clock does. */
const IDLE_QUESTION_SECONDS = 1;

/** A sandbox as the supervisor sees it. */
export class SupervisedProcess {
  relay: Relay | undefined;
  private guest: GuestProcess | undefined;
  private pid: number | undefined;
  private findEvasion: ReturnType<typeof watchForEvasion> | undefined;
  private nextSurvey = SURVEY_SECONDS;
  private lastAsked = 0;
  private readonly budget: MemoryBudget;
  private readonly lifetime: Promise<void>;

  constructor(
    private readonly plan: Plan,
    readonly control: Control,
    mailbox: Mailbox | undefined,
  ) {
    this.budget = memoryBudget(plan.isolation, plan.limits);
    this.lifetime = this.run(mailbox).catch(async (error: unknown) => {
      control.condemn('fault');
      this.kill();
      await this.guest?.ended;
      if (!this.relay) mailbox?.finish();
      control.end({ reason: 'fault', detail: messageOf(error) });
    });
  }

  /** Moves the sandbox's wall clock on, and kills the process if it is past a limit. */
  watch(elapsedSeconds: number): void {
    const { control, plan, pid } = this;
    if (control.phase !== 'running' || pid === undefined) return;
    const now = control.figure('wallSeen') + elapsedSeconds;
    control.setFigure('wallSeen', now);
    if (this.isAsleep()) control.setFigure('sleepSeen', control.figure('sleepSeen') + elapsedSeconds);
    checkProcess(control, this.budget);
    const evasion = this.findEvasion?.(now >= this.nextSurvey);
    if (evasion) control.condemn(evasion);
    if (now >= this.nextSurvey) {
      this.nextSurvey = now + SURVEY_SECONDS;
      const heldBytes = plan.isolation.meter.kind === 'proc' ? deletedBytesHeldBy(pid) : 0;
      if (isScratchFull(plan.folders.scratch, plan.limits, heldBytes)) control.condemn('disk-limit');
      const pause = control.allowance === undefined ? IDLE_QUESTION_SECONDS : 0;
      if (now >= this.lastAsked + pause) void this.askAboutMemory(pid);
    }
    if (control.reason !== undefined) this.kill();
  }

  kill(): void {
    this.guest?.kill();
  }

  /** Kills the process and removes its files. The caller may still be using the descriptors. */
  async destroy(): Promise<void> {
    this.kill();
    await this.lifetime;
    removeFolder(this.plan.folders.folder);
  }

  /** Only once the caller has closed the sandbox: the numbers may be given out again straight away. */
  closeDescriptors(): void {
    this.guest?.socket.destroy();
    for (const name of ['statFd', 'statusFd'] as const) {
      const fd = this.control.descriptor(name);
      if (fd !== undefined) closeSync(fd);
    }
  }

  /** Time in which the guest or its caller waits for a core, a disk or to be resumed is the machine's. */
  private isAsleep(): boolean {
    const statFd = this.control.descriptor('statFd');
    return (
      statFd === undefined ||
      this.control.allowance === undefined ||
      (isSleeping(statFd) && isCallerSleeping())
    );
  }

  private async run(mailbox: Mailbox | undefined): Promise<void> {
    const { control, plan } = this;
    const guest = startGuestProcess(plan);
    this.guest = guest;
    if (mailbox) this.relay = startRelay(guest.socket, mailbox);
    else control.shareDescriptor('channelFd', surrenderSocket(guest.socket));

    this.pid = await guest.pid;
    if (this.pid !== undefined) {
      writeFileSync(plan.folders.pidFile, `${this.pid}`);
      if (plan.isolation.meter.kind === 'proc') this.openMeters(this.pid);
      control.enter('running');
    }
    control.end(await guest.ended);
    rmSync(plan.folders.pidFile, { force: true });
  }

  /** An open descriptor is quick to read again, and never comes to mean a later process with the same id. */
  private openMeters(pid: number): void {
    try {
      this.control.shareDescriptor('statFd', openSync(`/proc/${pid}/stat`, 'r'));
      const statusFd = openSync(`/proc/${pid}/status`, 'r');
      this.control.shareDescriptor('statusFd', statusFd);
      if (this.plan.isolation.confinedBy === 'filter') this.findEvasion = watchForEvasion(pid, statusFd);
    } catch (error) {
      // A process that is gone already needs no meter, and its own last words say more.
      if (!['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }

  private async askAboutMemory(pid: number): Promise<void> {
    this.lastAsked = Infinity;
    const residentBytes = await askResidentBytes(this.plan.isolation.meter, pid).catch(() => undefined);
    this.lastAsked = this.control.figure('wallSeen');
    if (residentBytes !== undefined) checkMemory(this.control, this.budget, { residentBytes });
  }
}
