// Output folders of earlier runs, which instructors often keep beside the students' folders.

import { isRecord, RECORD_FILE } from '../../grade/batch-output.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import { type Item, readText, unlessRefused } from './item.ts';

const MOST_RECORD_BYTES = 64 * MEGABYTE;

export async function outputsAmong(items: Item[]): Promise<Item[]> {
  const outputs: Item[] = [];
  for (const item of items) if (await isOutput(item, true)) outputs.push(item);
  return outputs;
}

/** A folder such as `results/`, with nothing in it but output folders, counts too. */
async function isOutput(item: Item, mayHoldOthers: boolean): Promise<boolean> {
  const children = (await unlessRefused(() => item.children())) ?? [];
  const record = children.find(({ name }) => name === RECORD_FILE);
  if (record) return isRecord((await readText(record, MOST_RECORD_BYTES)) ?? '');
  if (!mayHoldOthers || children.length === 0) return false;
  for (const child of children) if (!(await isOutput(child, false))) return false;
  return true;
}
