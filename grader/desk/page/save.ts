// Changes go to the server one at a time, in order. One that fails holds up the rest until it is retried or discarded.
import type { MarkingEntry } from '../../model/marking.ts';
import type { Saved, SaveRequest } from '../api.ts';
import { ask } from './ask.tsx';
import { messageOf, request } from './client.ts';
import { type Draft, describe, disagree, factOf, headsOf } from './facts.ts';
import { loadClass, loadStudent } from './load.ts';
import { announce, type Save, state, update } from './state.ts';

/** This page's latest entry for each fact, which a quick second change replaces before the screen has shown it. */
const latest = new Map<string, string>();
let isSending = false;

export async function change(draft: Draft, reason?: string): Promise<void> {
  const { view, student } = state;
  if (!view) return;
  const heads = headsFor(draft);
  const fact = factInClass(draft);
  const save: Save = {
    draft,
    fact,
    replaces: draft.kind === 'item' ? (itemOf(draft.key.id)?.heads ?? []) : heads.map(({ id }) => id),
    reason,
    summary: ('student' in draft.key && student ? `${student.row.name} · ` : '') + describe(draft, view),
    // No one value would bring a disagreement back.
    inverse: disagree(heads) ? undefined : ({ ...draft, value: currentValue(draft) } as Draft),
  };
  const others = heads.filter(
    ({ marker, value }) => marker !== state.marker && (value !== null || heads.length > 1),
  );
  if (others.length > 0 && draft.kind !== 'share' && !reason) {
    save.reason = await askReason(
      others.map((entry) => `${entry.marker}: ${describe(entry, view)}`).join('\n'),
    );
    if (!save.reason) return announce('Nothing was changed.');
  }
  enqueue(save);
}

/** A fact's value, counting the changes that are still on their way. */
export function currentValue(draft: Pick<Draft, 'kind' | 'key'>): Draft['value'] {
  const waiting = state.queue.findLast(({ fact }) => fact === factInClass(draft));
  if (waiting) return waiting.draft.value;
  if (draft.kind !== 'item' || !('id' in draft.key)) return headsFor(draft).at(-1)?.value ?? null;
  const item = itemOf(draft.key.id);
  return item ? { text: item.text, points: item.points, criterion: item.criterion } : null;
}

export function undo(): void {
  const last = state.undoable.at(-1);
  update({ undoable: state.undoable.slice(0, -1) });
  if (last?.inverse) {
    const summary = `Undid: ${last.summary}`;
    enqueue({ draft: last.inverse, fact: last.fact, replaces: [], reason: 'Undo', summary }, false);
  } else {
    announce(
      last
        ? 'A settled disagreement cannot be undone. Give the mark a new value.'
        : 'There is nothing to undo.',
    );
  }
}

export function retry(): void {
  update({ saveError: undefined });
  send();
}

export async function retryWithReason(): Promise<void> {
  const [save] = state.queue;
  const reason = await askReason(save?.summary);
  if (!save || !reason) return;
  save.reason = reason;
  retry();
}

export function discard(): void {
  const [save, ...queue] = state.queue;
  update({
    queue,
    undoable: state.undoable.filter((other) => other !== save),
    message: `Discarded: ${save?.summary}`,
  });
  retry();
}

function enqueue(save: Save, canUndo = true): void {
  update({ queue: [...state.queue, save], undoable: canUndo ? [...state.undoable, save] : state.undoable });
  send();
}

async function send(): Promise<void> {
  const [save] = state.queue;
  if (!save || isSending || state.saveError) return;
  isSending = true;
  try {
    const own = latest.get(save.fact);
    const replaces = [...new Set(own ? [...save.replaces, own] : save.replaces)];
    const { kind, key, value } = save.draft;
    const body = {
      marker: state.marker,
      changes: [{ kind, key, value, replaces, reason: save.reason }],
    } as SaveRequest;
    const saved = await request<Saved>('changes', body);
    for (const entry of saved.entries) latest.set(factInClass(entry), entry.id);
    absorb(saved);
    update({ queue: state.queue.slice(1), message: `Saved. ${save.summary}` });
    loadStudent();
    if (kind === 'test') loadClass();
  } catch (error) {
    update({ saveError: messageOf(error), message: '' });
  }
  isSending = false;
  send();
}

function absorb({ entries, students, items }: Saved): void {
  const { view, student } = state;
  if (!view) return;
  const isLeft = (id: string) => !entries.some(({ replaces }) => replaces.includes(id));
  const rows = new Map(students.map((row) => [row.id, row]));
  const classWide = entries.filter(({ kind, key }) => kind !== 'item' && !('student' in key));
  const own = entries.filter(({ key }) => 'student' in key && key.student === student?.row.id);
  update({
    view: {
      ...view,
      items,
      students: view.students.map((row) => rows.get(row.id) ?? row),
      entries: withNew(view.entries, classWide).filter(({ id }) => isLeft(id)),
      isUnpublished: true,
    },
    student: student && {
      ...student,
      history: withNew(student.history, own),
      heads: [...student.heads, ...own.map(({ id }) => id)].filter(isLeft),
    },
  });
}

const withNew = (known: MarkingEntry[], entries: MarkingEntry[]) => [
  ...new Map([...known, ...entries].map((entry) => [entry.id, entry])).values(),
];

function headsFor(draft: Pick<Draft, 'kind' | 'key'>): MarkingEntry[] {
  const heads = 'student' in draft.key ? state.student && headsOf(state.student) : state.view?.entries;
  return (heads ?? []).filter((entry) => factOf(entry) === factOf(draft));
}

const factInClass = (draft: Pick<Draft, 'kind' | 'key'>) =>
  factOf(draft) + ('student' in draft.key ? draft.key.student : '');

const itemOf = (id: string) => state.view?.items.find((item) => item.id === id);

async function askReason(quote?: string): Promise<string | undefined> {
  const answers = await ask({
    title: 'Replace another marker’s work',
    quote,
    fields: [{ name: 'reason', label: 'Reason', hint: 'For staff. The history keeps both.' }],
    action: 'Replace',
  });
  return answers?.reason;
}
