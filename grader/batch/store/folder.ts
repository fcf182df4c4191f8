// The output folder's lock, and the JSON files in it. schema/batch.schema.json describes each.
import { mkdirSync, readFileSync, rmdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { ValidateFunction } from 'ajv';
import lockfile from 'proper-lockfile';
import { messageOf, UsageError } from '../../support/errors.ts';
import { atExit } from '../../support/exit.ts';
import { writeWhole } from '../../support/files.ts';
import { once } from '../../support/once.ts';
import { runtimeFile } from '../../support/paths.ts';

const VERSION = 1;
/** A run touches its lock every second. One that has lain untouched for this long is a killed run's. */
const STALE_MILLISECONDS = 6000;
/** A little longer in all than it takes a lock to go stale. They are brief, since a desk holds it only for a moment. */
const RETRIES = { retries: 320, factor: 1, minTimeout: 25 };

type Format = 'settings' | 'run' | 'class' | 'evidence' | 'sources' | 'result';

const validators = once(
  (): Record<Format, ValidateFunction> => createRequire(import.meta.url)(runtimeFile('batch-schemas.cjs')),
);

/** Gives neither a value nor a word on the damage if there is no such file. */
export function readStored<T>(path: string, format: Format): { value?: T; damage?: string } {
  let value: { version?: unknown } | null;
  try {
    value = JSON.parse(readFileSync(path, 'utf8').trim());
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? {} : { damage: messageOf(error) };
  }
  if (typeof value?.version === 'number' && value.version > VERSION)
    throw new UsageError(
      `${path} was written by a later Rubricon. Upgrade, or name another folder with --out.`,
    );
  const validate = validators()[format];
  if (validate(value)) return { value: value as T };
  const { instancePath = '', message } = validate.errors?.[0] ?? {};
  return { damage: `${instancePath.slice(1) || 'it'} ${message}` };
}

export function writeStored(path: string, value: object, options?: { fsync: boolean }): void {
  writeWhole(path, `${JSON.stringify({ version: VERSION, ...value })}\n`, options);
}

export class FolderInUse extends UsageError {}

/** Does `work` as the folder's only writer. Waits for a few seconds if there is another. */
export async function withLock<T>(out: string, work: () => Promise<T>): Promise<T> {
  const lockfilePath = join(out, '.lock');
  const onCompromised = (): never => {
    throw new UsageError(`Another run took over ${out} while this one was paused. Run the command again.`);
  };
  let isNew = false;
  try {
    isNew = mkdirSync(out, { recursive: true }) !== undefined;
    const options = { stale: STALE_MILLISECONDS, update: 1000, retries: RETRIES };
    await lockfile.lock(out, { ...options, lockfilePath, onCompromised });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ELOCKED')
      throw new FolderInUse(
        `Another run of Rubricon is using ${out}. Wait for it to finish, then run the command again.`,
      );
    throw new UsageError(
      `Cannot write to ${out} (${messageOf(error)}). Choose a folder that you can write to.`,
    );
  }
  const unlock = (): void => {
    try {
      lockfile.unlockSync(out, { lockfilePath });
      // A run that was refused leaves no folder behind.
      if (isNew) rmdirSync(out);
    } catch {
      // The lock is another run's by now, or the folder holds results.
    }
  };
  // The library's own hook for this is undone by the newer signal-exit that atomic writes use.
  const cancel = atExit(unlock);
  return work().finally(() => {
    cancel();
    unlock();
  });
}
