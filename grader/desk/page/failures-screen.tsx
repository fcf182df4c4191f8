import { useState } from 'preact/hooks';
import type { ClassView, FailuresView, StudentRow } from '../api.ts';
import { ask } from './ask.tsx';
import { count, standing } from './facts.ts';
import { Disagreements } from './history.tsx';
import { useAnswer } from './load.ts';
import { labelOf, linkTo, mask } from './names.ts';
import { Button, Section, Title, Waiting } from './parts.tsx';
import { change } from './save.ts';

const NAMED_STUDENTS = 12;
const FIRST_TESTS = 15;

export function FailuresScreen({ view }: { view: ClassView }) {
  const { answer, error, retry } = useAnswer<FailuresView>('failures');
  const rows = new Map(view.students.map((row) => [row.id, row]));
  return (
    <main class="sheet">
      <header>
        <Title>Failures</Title>
        <p class="muted">
          Write one comment for everyone who made the same mistake, or set aside a faulty test.
        </p>
      </header>
      <Disagreements heads={view.entries} view={view} />
      {!answer ? (
        <Waiting error={error} retry={retry} />
      ) : (
        <div class="columns">
          <Section title="By cause">
            {answer.causes.length === 0 && <p class="card empty">No test failed.</p>}
            {answer.causes.map((cause) => (
              <Cause key={cause.id} cause={cause} rows={rows} view={view} />
            ))}
          </Section>
          <TestList tests={answer.tests} view={view} />
        </div>
      )}
    </main>
  );
}

function Cause({
  cause,
  rows,
  view,
}: {
  cause: FailuresView['causes'][number];
  rows: Map<string, StudentRow>;
  view: ClassView;
}) {
  const [limit, setLimit] = useState(NAMED_STUDENTS);
  const old = standing(view.entries, 'cause').find(({ key }) => key.cause === cause.id)?.value.text;
  const size = count(cause.students.length, 'student');
  const comment = async () => {
    const answers = await ask({
      title: `Comment for ${size}`,
      quote: cause.title,
      fields: [
        {
          name: 'text',
          label: 'Comment for the student',
          type: 'long',
          value: old,
          hint: 'Take care not to give away a hidden test.',
        },
      ],
      removal: old && 'Delete',
    });
    if (answers)
      await change({
        kind: 'cause',
        key: { cause: cause.id },
        value: answers.text ? { text: answers.text } : null,
      });
  };
  return (
    <article class="card cause">
      <header class="row">
        <h3 class="grow">{mask(cause.title)}</h3>
        <span class="tag bad">{size}</span>
      </header>
      {cause.example && <pre class="quote">{mask(cause.example)}</pre>}
      <p class="row wrap">
        {cause.students
          .slice(0, limit)
          .flatMap((id) => rows.get(id) ?? [])
          .map((row) => (
            <a key={row.id} href={linkTo(row)}>
              {labelOf(row)}
            </a>
          ))}
        {cause.students.length > limit && (
          <Button look="quiet" onClick={() => setLimit(Infinity)}>
            Show all
          </Button>
        )}
      </p>
      {old && <p class="note">{old}</p>}
      <Button onClick={comment}>{old ? 'Edit the comment' : 'Comment for all'}</Button>
    </article>
  );
}

function TestList({ tests, view }: { tests: FailuresView['tests']; view: ClassView }) {
  const [limit, setLimit] = useState(FIRST_TESTS);
  const rulings = new Map(standing(view.entries, 'test').map(({ key, value }) => [key.test, value]));
  const sorted = tests.toSorted((a, b) => b.ran - b.passed - (a.ran - a.passed));
  const rule = async ({ id, title }: (typeof tests)[number]) => {
    const choices = [
      { id: 'credit', title: 'Credit everyone, as if they had passed' },
      { id: 'drop', title: 'Drop it, with nobody’s mark going down' },
    ];
    const answers = await ask({
      title: 'A faulty test',
      quote: title,
      fields: [
        { name: 'ruling', label: 'What to do', choices, value: rulings.get(id) },
        { name: 'reason', label: 'Reason, for staff' },
      ],
      removal: rulings.has(id) ? 'Count it as usual' : undefined,
    });
    if (answers)
      await change(
        { kind: 'test', key: { test: id }, value: (answers.ruling ?? null) as 'credit' | 'drop' | null },
        answers.reason,
      );
  };
  return (
    <Section title="Tests, most failed first">
      <ul class="card list">
        {sorted
          .filter(({ id }, index) => index < limit || rulings.has(id))
          .map((test) => (
            <li class="row" key={test.id}>
              <div class="grow">
                <p>{test.title}</p>
                <small>
                  {test.passed} of {test.ran} passed
                </small>{' '}
                {rulings.has(test.id) && (
                  <span class="tag good">{rulings.get(test.id) === 'credit' ? 'Credited' : 'Dropped'}</span>
                )}
              </div>
              <Button look="quiet" label={`Credit or drop “${test.title}”`} onClick={() => rule(test)}>
                Credit or drop
              </Button>
            </li>
          ))}
        {tests.length > limit && (
          <li>
            <Button onClick={() => setLimit(Infinity)}>Show all {tests.length}</Button>
          </li>
        )}
      </ul>
    </Section>
  );
}
