import { ftruncateSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { JOURNAL_FILE, JOURNAL_START, type JournalEntry } from '../messages.ts';

const { stringify } = JSON;

export interface Journal {
  fd: number;
  clear(): void;
  add(entry: JournalEntry): void;
}

export function openJournal(folder: string): Journal {
  const fd = openSync(join(folder, JOURNAL_FILE), 'w');
  let position = JOURNAL_START;
  return {
    fd,
    clear() {
      ftruncateSync(fd, 0);
      position = JOURNAL_START;
    },
    add(entry) {
      position += writeSync(fd, `${stringify(entry)}\n`, position);
    },
  };
}
