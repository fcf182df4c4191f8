import { useLayoutEffect, useState } from 'preact/hooks';
import type { ClassView, StudentRow, StudentView } from '../api.ts';
import { Progress } from './class-screen.tsx';
import { editComment, newId } from './edits.ts';
import { count, headsOf, number } from './facts.ts';
import { Disagreements, History } from './history.tsx';
import { Items } from './items.tsx';
import { useKeys } from './keys.ts';
import { StudentLeads } from './leads.tsx';
import { nextUnmarked, placeOf, step } from './listing.ts';
import { loadStudent, openStudent } from './load.ts';
import { labelOf, mask } from './names.ts';
import { Comments } from './notes.tsx';
import { Button, Title, Waiting } from './parts.tsx';
import { PreviewDialog } from './preview.tsx';
import { Adjustments, Scores } from './scores.tsx';
import { useSelection } from './selection.ts';
import { Source } from './source.tsx';
import { state } from './state.ts';
import { Tests } from './tests.tsx';

export function StudentScreen({ row, view }: { row: StudentRow; view: ClassView }) {
  const [isPreviewing, setIsPreviewing] = useState(false);
  useLayoutEffect(() => openStudent(row.id), [row.id]);
  useKeys({ h: () => step(row.id, -1), l: () => step(row.id, 1), p: () => setIsPreviewing(true) });
  const student = state.student?.row.id === row.id ? state.student : undefined;
  const { index, size } = placeOf(row.id);
  const { partners = [], late } = student?.result ?? {};
  return (
    <main class="student">
      <header class="row wrap">
        <Title>{labelOf(row)}</Title>
        <Progress row={row} />
        <span class="grow muted">
          {partners.length > 0 &&
            `with ${state.hidesNames ? count(partners.length, 'partner') : partners.join(', ')} `}
          {late && <span class="tag">{count(late.days, 'day')} late</span>}
        </span>
        <span class="total">
          <strong>{number(row.score)}</strong> / {view.maxScore}
        </span>
        <Button shortcut="p" onClick={() => setIsPreviewing(true)}>
          Preview
        </Button>
        <Button label="Previous student" onClick={() => step(row.id, -1)}>
          ←
        </Button>
        {index >= 0 && (
          <small>
            {index + 1} of {size}
          </small>
        )}
        <Button label="Next student" onClick={() => step(row.id, 1)}>
          →
        </Button>
        <Button look="primary" shortcut="n" onClick={() => nextUnmarked(row.id)}>
          Next unmarked
        </Button>
      </header>
      {student && state.studentError && (
        <p class="banner" role="alert">
          This may be out of date. {mask(state.studentError)}
        </p>
      )}
      {student ? (
        <Work student={student} view={view} />
      ) : (
        <Waiting error={state.studentError} retry={loadStudent} />
      )}
      {isPreviewing && <PreviewDialog row={row} onClose={() => setIsPreviewing(false)} />}
    </main>
  );
}

const PANELS = ['Marks', 'Tests', 'History'] as const;

function Work({ student, view }: { student: StudentView; view: ClassView }) {
  const [panel, setPanel] = useState<(typeof PANELS)[number]>('Marks');
  const selection = useSelection(student.files);
  const { row, result } = student;
  const comment = () => editComment({ student: row.id, id: newId() }, { passage: selection.passage });
  useKeys({ c: comment });
  const passed = result.tests.filter(({ outcome }) => outcome === 'passed').length;
  const counts = { Marks: '', Tests: `${passed}/${result.tests.length}`, History: student.history.length };
  return (
    <div class="work">
      <Source student={student} selection={selection} onComment={comment} />
      <aside aria-label="Marking">
        <div class="tabs">
          {PANELS.map((name) => (
            <Button key={name} pressed={name === panel} onClick={() => setPanel(name)}>
              {name} <small>{counts[name]}</small>
            </Button>
          ))}
        </div>
        <div class="panel">
          {row.attention.map((text) => (
            <p class="notice" key={text}>
              {mask(text)}
            </p>
          ))}
          <StudentLeads id={row.id} />
          <Disagreements heads={headsOf(student)} view={view} />
          {/* Hidden and not removed, so that its keys work from any panel. */}
          <div hidden={panel !== 'Marks'}>
            <Scores student={student} reveal={() => setPanel('Marks')} />
            <Items student={student} view={view} passage={selection.passage} />
            <Comments student={student} selection={selection} />
            <Adjustments student={student} />
          </div>
          {panel === 'Tests' && <Tests result={result} selection={selection} />}
          {panel === 'History' && <History student={student} view={view} />}
        </div>
      </aside>
    </div>
  );
}
