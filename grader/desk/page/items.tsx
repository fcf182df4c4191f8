import type { Passage } from '../../model/marking.ts';
import type { ClassView, StudentView } from '../api.ts';
import { editItem, toggleItem } from './edits.ts';
import { count, signed } from './facts.ts';
import { useKeys } from './keys.ts';
import { Button, Section } from './parts.tsx';
import { currentValue } from './save.ts';

const KEYS = '1234567890';

export function Items({
  student,
  view,
  passage,
}: {
  student: StudentView;
  view: ClassView;
  passage?: Passage;
}) {
  const toggle = (item: string) => toggleItem(student.row.id, item, passage);
  useKeys({
    ...Object.fromEntries(
      view.items.slice(0, KEYS.length).map(({ id }, index) => [KEYS.charAt(index), () => toggle(id)]),
    ),
    i: editItem,
  });
  return (
    <Section
      title="Items"
      action={
        <Button look="quiet" shortcut="i" label="New item" onClick={editItem}>
          New
        </Button>
      }
    >
      {view.items.length === 0 && (
        <p class="muted">Write a deduction or a remark once, and give it to anyone with a number key.</p>
      )}
      {view.items.map((item, index) => (
        <div class="row item" key={item.id}>
          <Button
            pressed={currentValue({ kind: 'use', key: { student: student.row.id, item: item.id } }) !== null}
            onClick={() => toggle(item.id)}
          >
            {KEYS[index] && <kbd>{KEYS[index]}</kbd>}
            <span class="grow">
              {item.text} <small>{count(item.uses, 'student')}</small>
            </span>
            {item.points !== 0 && <strong class="points">{signed(item.points)}</strong>}
          </Button>
          <Button look="quiet" label={`Edit item ${index + 1}`} onClick={() => editItem(item)}>
            Edit
          </Button>
        </div>
      ))}
    </Section>
  );
}
