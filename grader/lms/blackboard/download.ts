import { quoteAll } from '../../intake/entry.ts';
import type { HandIn } from '../../model/classroom.ts';
import { groupBy } from '../../support/lists.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import {
  type Attempt,
  type Contents,
  latestOf,
  type Owner,
  type Part,
  recognise,
} from '../download/hand-in.ts';
import { type Item, type Level, readText } from '../download/item.ts';
import { mayHoldCode, sharedPrefix } from '../download/names.ts';

interface Parsed extends Part {
  /** The assignment's title and the username, either of which may hold `_`. */
  head: string;
  word: string;
  stamp: string;
  isReceipt: boolean;
}

interface Receipt {
  name: string;
  username: string | undefined;
  /** The student's name for each file, by the name that it is stored under. */
  originals: Map<string, string>;
}

const NAME = /^(.+?)_([\p{L} ]+)_(\d{4}(?:-\d\d){5})(?:_(.+)|(\.\w+))$/su;
const ATTEMPT = /^(?:attempt|poging|intento|tentative|tentativa|tentativo|versuch)$/i;

export async function readBlackboard({ items }: Level): Promise<Contents | undefined> {
  const found = recognise(items, parse);
  if (!found?.known.some(({ word, isReceipt }) => isReceipt || ATTEMPT.test(word))) return undefined;
  const strays = new Map(found.strays.map((item) => [item.name, item]));
  const people: { head: string; receipt: Receipt | undefined; attempts: Attempt[] }[] = [];
  for (const [head, all] of groupBy(found.known, (part) => part.head)) {
    const attempts: Attempt[] = [];
    let latest: Receipt | undefined;
    for (const [stamp, parts] of groupBy(all, (part) => part.stamp)) {
      const receipt = await readReceipt(parts.find(({ isReceipt }) => isReceipt)?.item);
      attempts.push(attemptOf(stamp, parts, receipt, strays));
      latest = receipt ?? latest;
    }
    people.push({ head, receipt: latest, attempts });
  }

  const titled = people.find(({ head, receipt }) => receipt && head.endsWith(`_${receipt.username}`));
  const title =
    titled?.head.slice(0, -(titled.receipt?.username?.length ?? 0)) ??
    sharedPrefix(
      people.map(({ head }) => head),
      '_',
    );
  const notices: string[] = [];
  const handIns: HandIn[] = [];
  for (const { head, receipt, attempts } of people) {
    handIns.push(await latestOf(ownerOf(head, title, receipt), attempts, notices));
  }
  return { handIns, strays: [...strays.values()], notices };
}

function parse(item: Item): Parsed | undefined {
  const [, head, word = '', stamp = '', name, extension] = NAME.exec(item.name) ?? [];
  if (!head?.includes('_')) return undefined;
  return { item, name: name ?? `upload${extension}`, head, word, stamp, isReceipt: extension === '.txt' };
}

/** Labels are localised, so lines are known by their place: the name comes first, and files are indented pairs. */
async function readReceipt(item: Item | undefined): Promise<Receipt | undefined> {
  const lines = (item && (await readText(item, MEGABYTE)))
    ?.normalize('NFC')
    .trim()
    .split(/\r\n?|\n/);
  const who = afterLabel(lines?.[0] ?? '');
  if (!lines || !who) return undefined;
  const originals = new Map<string, string>();
  // The list of files comes last. Above it is whatever the student typed.
  const listed = lines
    .slice(lines.findLastIndex((line) => /^\S/.test(line)) + 1)
    .map(afterLabel)
    .filter(Boolean);
  for (let at = 0; at + 1 < listed.length; at += 2) {
    originals.set(listed[at + 1] as string, (listed[at] as string).replace(/^.*[/\\]/, ''));
  }
  const [, name = who, username] = /^(.{0,200}?) ?\(([^()]+)\)$/.exec(who) ?? [];
  return { name, username, originals };
}

function afterLabel(line: string): string {
  return /^[^:：]+[:：](.*)$/.exec(line)?.[1]?.trim() ?? '';
}

/** Takes out of `strays` the files that the receipt claims. */
function attemptOf(
  stamp: string,
  all: Parsed[],
  receipt: Receipt | undefined,
  strays: Map<string, Item>,
): Attempt {
  const files = all.filter(({ isReceipt }) => !isReceipt);
  const parts = files.map(({ item, name }) => ({ item, name: receipt?.originals.get(item.name) || name }));
  const present = new Set(files.map(({ item }) => item.name));
  const absent: string[] = [];
  for (const [stored, name] of receipt?.originals ?? []) {
    const item = strays.get(stored);
    if (item) parts.push({ item, name });
    else if (!present.has(stored) && mayHoldCode(name)) absent.push(name);
    strays.delete(stored);
  }
  const time = stamp.replace(/-(\d\d)-(\d\d)-(\d\d)$/, 'T$1:$2:$3');
  const attempt = { label: time.replace('T', ' '), time, parts };
  if (absent.length > 0 && parts.length < (receipt?.originals.size ?? 0)) {
    return {
      ...attempt,
      problem: `The receipt lists ${quoteAll(absent)}, which the download lacks. Download it again.`,
    };
  }
  if (parts.length > 0) return attempt;
  const where = quoteAll(all.map(({ item }) => item.name));
  return { ...attempt, problem: `No file was handed in. Any text that was entered is in ${where}.` };
}

function ownerOf(head: string, title: string, receipt: Receipt | undefined): Owner {
  const filed = head.startsWith(title) ? head.slice(title.length) : head.slice(head.lastIndexOf('_') + 1);
  // A group's receipt has no username.
  if (receipt && !receipt.username && receipt.name === filed) return { students: [], team: filed };
  const id = receipt?.username && head.endsWith(`_${receipt.username}`) ? receipt.username : filed;
  const aliases = receipt?.username && receipt.username !== id ? [receipt.username] : [];
  return { students: [{ id, name: receipt?.name || id, aliases }] };
}
