// Copies the overlay to a sandbox, and the sandbox's changes back. What comes back is untrusted.
import type { Channel } from '../../bridge/channel.ts';
import { diskShort, explainStop, Stopped } from '../../bridge/stop.ts';
import { expectList, expectText } from '../../protocol/data-kinds.ts';
import { type FileChange, type FilesMessage, SyncedFolder } from '../../protocol/folder.ts';
import { ProtocolError } from '../../protocol/messages.ts';
import { isScratchFull, MAX_SCRATCH_ENTRIES } from '../../sandbox/scratch.ts';
import { unredirected } from './redirect.ts';
import type { SharedFiles } from './shared-files.ts';

const MOST_NAMES_IN_A_PATH = 64;
/** On Windows these could lead out of the overlay. */
const UNSAFE = process.platform === 'win32' ? /[\0\\:]|^[. ]*$/ : /\0|^\.{0,2}$/;

/** Keeps a sandbox's files in step with the suite's. Returns the function that ends it, after a last fetch. */
export function shareWith(channel: Channel, files: SharedFiles): () => void {
  const folder = new SyncedFolder(files.overlay);
  const { roots, home } = files.folders;
  let hasRun = false;
  let hasRoots = false;
  let cwd = home;

  function exchange(changes: FileChange[]): void {
    const message: FilesMessage = { changes, roots, ...(cwd !== files.cwd && { cwd: files.cwd }) };
    [hasRun, hasRoots, cwd] = [false, true, files.cwd];
    channel.send({ type: 'files', values: [JSON.stringify(message)] });
    const { values } = channel.receive();
    const received = channel.guard(() => checkChanges(values));
    if (received.length === 0) return;
    files.open();
    for (const [index, change] of received.entries()) {
      if (files.mayChange(change[0])) apply(change);
      // Each change may make many folders on its way, so the limit is checked as they go.
      const isDue = index % 256 === 255 || index === received.length - 1;
      if (isDue && isScratchFull(files.overlay, channel.limits)) throw channel.stop(tooMuch());
    }
  }

  function apply(change: FileChange): void {
    try {
      folder.apply(change);
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (code === 'ENOSPC' || code === 'EDQUOT') throw channel.stop(diskShort(channel.limits));
      // A name that is too long, or a folder that the suite has locked: the write would have failed for real.
      if (!['ENAMETOOLONG', 'EACCES', 'EPERM', 'EINVAL', 'EILSEQ'].includes(code))
        throw channel.stop(new Stopped('grader-fault', `A shared file could not be written (${code}).`));
    }
  }

  function tooMuch(): Stopped {
    return explainStop({ reason: 'disk-limit', detail: '' }, channel.limits, 0);
  }

  function fetch(): void {
    try {
      if (hasRun && channel.usesFiles && !channel.stopped) unredirected(() => exchange([]));
    } catch (error) {
      // The channel holds the reason, and the suite's own clean-up must still work.
      if (!channel.stopped) throw error;
    }
  }

  channel.beforeSend = (message) => {
    if (message.type === 'files') return;
    unredirected(() => {
      files.noteSent(message);
      const changes = files.isUsed ? folder.takeChanges((path) => files.isPrivate(path)) : [];
      if (changes.length > 0 || cwd !== files.cwd || (!hasRoots && namesRoot(message.values)))
        exchange(changes);
    });
    hasRun = true;
  };
  const namesRoot = (values: unknown[]): boolean =>
    values.some((value) => typeof value === 'string' && roots.some((root) => value.includes(root)));
  files.fetchers.add(fetch);
  return () => {
    fetch();
    files.fetchers.delete(fetch);
  };
}

export function checkChanges(values: unknown): FileChange[] {
  const changes = expectList(JSON.parse(expectText(expectList(values)[0])));
  if (changes.length > MAX_SCRATCH_ENTRIES * 2) throw new ProtocolError('too many files changed');
  return changes.map((change) => {
    const [path, contents] = expectList(change);
    const [first, ...names] = expectText(path).split('/');
    const isPlain = names.length <= MOST_NAMES_IN_A_PATH && !names.some((name) => UNSAFE.test(name));
    if (first !== '' || names.length === 0 || !isPlain) throw new ProtocolError('a path is malformed');
    return [path as string, contents === null || contents === true ? contents : expectText(contents)];
  });
}
