// The forms that write comments, items and adjustments.
import type { Passage } from '../../model/marking.ts';
import type { ClassView } from '../api.ts';
import { ask } from './ask.tsx';
import { count, type Draft } from './facts.ts';
import { change, currentValue } from './save.ts';
import { state } from './state.ts';

export const newId = () => crypto.randomUUID().slice(0, 13);
export const placeName = ({ file, from, to }: Passage) => `${file}:${from}${to > from ? `–${to}` : ''}`;

const criterionField = (label: string, none: string, value?: string) => ({
  name: 'criterion',
  label,
  value,
  choices: [{ id: '', title: none }, ...(state.view?.criteria ?? [])],
});

export async function editComment(
  key: Draft<'comment'>['key'],
  old: Partial<NonNullable<Draft<'comment'>['value']>>,
): Promise<void> {
  const { passage } = old;
  const answers = await ask({
    title: passage ? `Comment on ${placeName(passage)}` : 'Comment',
    quote: passage?.code,
    fields: [
      { name: 'text', label: 'Comment for the student', type: 'long', value: old.text },
      criterionField('Criterion', 'None', old.criterion),
    ],
    removal: old.text && 'Delete',
  });
  if (!answers) return;
  const { text, criterion } = answers;
  await change({ kind: 'comment', key, value: text ? { text, criterion, passage } : null });
}

export async function editItem(old?: ClassView['items'][number]): Promise<void> {
  const manual = state.view?.criteria.find(({ kind }) => kind === 'manual');
  const answers = await ask({
    title: old
      ? `Edit an item that ${count(old.uses, 'student')} ${old.uses === 1 ? 'has' : 'have'}`
      : 'New item',
    fields: [
      { name: 'text', label: 'Words for the student', type: 'long', value: old?.text },
      {
        name: 'points',
        label: 'Points',
        type: 'number',
        value: old?.points ?? -1,
        hint: 'Below 0 for a deduction, and 0 for a remark.',
      },
      criterionField('Counts toward', 'The total', old ? old.criterion : manual?.id),
    ],
    removal: old && 'Delete for everyone',
  });
  if (!answers) return;
  const { text, points, criterion } = answers;
  await change({
    kind: 'item',
    key: { id: old?.id ?? newId() },
    value: text ? { text, points: Number(points), criterion } : null,
  });
}

export function toggleItem(student: string, item: string, passage?: Passage): Promise<void> {
  const key = { student, item };
  return change({ kind: 'use', key, value: currentValue({ kind: 'use', key }) ? null : { passage } });
}

export async function editAdjustment(
  key: Draft<'adjustment'>['key'],
  old?: Draft<'adjustment'>['value'],
): Promise<void> {
  const answers = await ask({
    title: 'Adjust the total',
    fields: [
      { name: 'points', label: 'Points', type: 'number', value: old?.points, hint: 'Such as -10, or 2.5.' },
      { name: 'text', label: 'Why, for the student', value: old?.text },
    ],
    removal: old ? 'Delete' : undefined,
  });
  if (!answers) return;
  const { text, points } = answers;
  await change({ kind: 'adjustment', key, value: text ? { points: Number(points), text } : null });
}

export async function editTotal(student: string): Promise<void> {
  const key = { student };
  const old = currentValue({ kind: 'total', key }) as number | null;
  const answers = await ask({
    title: 'Set the total by hand',
    fields: [
      {
        name: 'total',
        label: 'Total',
        type: 'number',
        value: old ?? undefined,
        hint: 'It stands in place of the sum of the criteria.',
      },
      { name: 'reason', label: 'Reason, for staff' },
    ],
    removal: old === null ? undefined : 'Use the sum again',
  });
  if (answers)
    await change({ kind: 'total', key, value: answers.total ? Number(answers.total) : null }, answers.reason);
}
