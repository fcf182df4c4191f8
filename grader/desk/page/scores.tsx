import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { CriterionResult } from '../../model/result.ts';
import type { StudentView } from '../api.ts';
import { ask } from './ask.tsx';
import { editAdjustment, editComment, editTotal, newId } from './edits.ts';
import { headsOf, number, signed, standing } from './facts.ts';
import { useKeys } from './keys.ts';
import { isMyCriterion } from './listing.ts';
import { Button, Section } from './parts.tsx';
import { change, currentValue } from './save.ts';
import { announce, state } from './state.ts';

export function Scores({ student, reveal }: { student: StudentView; reveal(): void }) {
  const { row, result } = student;
  const manual = result.criteria.filter(({ kind, id }) => kind === 'manual' && isMyCriterion(id));
  const others = result.criteria.filter((criterion) => !manual.includes(criterion));
  const keyOf = (criterion: string) => ({ student: row.id, criterion });
  const next = () =>
    manual.find(
      ({ id }) => row.pending.includes(id) && currentValue({ kind: 'score', key: keyOf(id) }) === null,
    );
  useKeys({
    s() {
      reveal();
      // The field can take the focus only once its panel is drawn.
      queueMicrotask(() =>
        (document.getElementById(`score-${(next() ?? manual[0])?.id}`) as HTMLInputElement | null)?.select(),
      );
    },
    f() {
      const criterion = next();
      if (criterion) change({ kind: 'score', key: keyOf(criterion.id), value: 'items' });
      else announce('No criterion is waiting for a score.');
    },
  });
  const sum = (part: 'score' | 'maxScore') =>
    number(
      others.reduce(
        (total, other) => total + (part === 'maxScore' && other.extraCredit ? 0 : (other[part] ?? 0)),
        0,
      ),
    );
  return (
    <Section title="Scores">
      {manual.map((criterion) => (
        <Score key={criterion.id} student={row.id} criterion={criterion} />
      ))}
      {others.length > 0 && (
        <details open={manual.length === 0}>
          <summary>
            Other criteria{' '}
            <small>
              {result.status === 'graded' ? sum('score') : '–'} / {sum('maxScore')}
            </small>
          </summary>
          {others.map((criterion) => (
            <Score key={criterion.id} student={row.id} criterion={criterion} />
          ))}
        </details>
      )}
    </Section>
  );
}

function Score({ student, criterion }: { student: string; criterion: CriterionResult }) {
  const { id, title, kind, score, maxScore } = criterion;
  const key = { student, criterion: id };
  const entered = currentValue({ kind: 'score', key });
  const shown = String((typeof entered === 'number' ? entered : score) ?? '');
  const hasItems = state.view?.items.some(
    (item) =>
      item.criterion === id &&
      item.points !== 0 &&
      currentValue({ kind: 'use', key: { student, item: item.id } }),
  );
  const input = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState('');
  const [edits, setEdits] = useState(0);
  useLayoutEffect(() => {
    if (input.current) input.current.value = shown;
  }, [shown, edits]);

  const save = async (text: string) => {
    const value = text.trim() === '' ? null : Number(text.replace(',', '.'));
    const isValid = value === null || (value >= 0 && value <= maxScore);
    setProblem(isValid ? '' : `“${text}” was not saved. Give a number from 0 to ${maxScore}.`);
    if (isValid && value !== entered) {
      if (kind === 'manual' || value === null) await change({ kind: 'score', key, value });
      else {
        const answers = await ask({
          title: 'Replace the grader’s score',
          quote: `${title}: ${value}`,
          fields: [{ name: 'reason', label: 'Reason, for staff' }],
        });
        if (answers) await change({ kind: 'score', key, value }, answers.reason);
      }
    }
    setEdits((before) => before + 1);
  };
  return (
    <div class="score">
      <div class="row">
        <label class="grow" for={`score-${id}`}>
          {title}
        </label>
        <input
          ref={input}
          id={`score-${id}`}
          inputMode="decimal"
          autocomplete="off"
          placeholder="–"
          aria-invalid={problem !== ''}
          onChange={(event) => save(event.currentTarget.value)}
          onKeyDown={(event) => event.key === 'Enter' && event.currentTarget.blur()}
        />
        <small class="out-of">/ {maxScore}</small>
      </div>
      {hasItems && typeof entered === 'number' && (
        <p class="notice">This score was typed, so its items do not change it.</p>
      )}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <div class="row">
        {kind === 'manual' && entered !== 'items' && (
          <Button look="quiet" onClick={() => change({ kind: 'score', key, value: 'items' })}>
            Full points, less items
          </Button>
        )}
        <Button
          look="quiet"
          label={`Comment on “${title}”`}
          onClick={() => editComment({ student, id: newId() }, { criterion: id })}
        >
          Comment
        </Button>
      </div>
    </div>
  );
}

export function Adjustments({ student }: { student: StudentView }) {
  const heads = headsOf(student);
  const [total] = standing(heads, 'total');
  const add = () => editAdjustment({ student: student.row.id, id: newId() });
  useKeys({ a: add });
  return (
    <Section
      title="Adjustments"
      action={
        <Button look="quiet" shortcut="a" label="Add an adjustment" onClick={add}>
          Add
        </Button>
      }
    >
      {standing(heads, 'adjustment').map(({ id, key, value }) => (
        <p class="row" key={id}>
          <strong class="points">{signed(value.points)}</strong>
          <span class="grow">{value.text}</span>
          <Button
            look="quiet"
            label={`Edit the adjustment “${value.text}”`}
            onClick={() => editAdjustment(key, value)}
          >
            Edit
          </Button>
        </p>
      ))}
      <Button look="quiet" onClick={() => editTotal(student.row.id)}>
        {total ? `The total is set to ${total.value}. Change it` : 'Set the total by hand'}
      </Button>
    </Section>
  );
}
