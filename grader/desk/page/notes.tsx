// A note is a comment, or an item that the student was given.
import type { Passage } from '../../model/marking.ts';
import type { StudentView } from '../api.ts';
import { editComment, newId, placeName } from './edits.ts';
import { type Draft, headsOf, type Standing, signed, standing } from './facts.ts';
import { mask } from './names.ts';
import { Button, Section } from './parts.tsx';
import { change } from './save.ts';
import type { Selection } from './selection.ts';
import { state } from './state.ts';

interface Note {
  entry: Standing<'comment'> | Standing<'use'>;
  text: string;
  points?: number;
  criterion?: string;
  /** Where its passage is in the work now, or null if that code has changed. */
  now?: Passage | null;
}

export function notesOf(student: StudentView): Note[] {
  const heads = headsOf(student);
  const now = ({ id, value }: Note['entry']) =>
    id in student.passages ? student.passages[id] : value.passage;
  return [
    ...standing(heads, 'comment').map((entry) => ({ ...entry.value, entry, now: now(entry) })),
    ...standing(heads, 'use').flatMap((entry) => {
      const item = state.view?.items.find(({ id }) => id === entry.key.item);
      return item && entry.value.passage ? [{ ...item, entry, now: now(entry) }] : [];
    }),
  ];
}

export function Comments({ student, selection }: { student: StudentView; selection: Selection }) {
  const notes = notesOf(student).filter(({ entry, now }) => entry.kind === 'comment' || now === null);
  const add = () => editComment({ student: student.row.id, id: newId() }, {});
  return (
    <Section
      title="Comments"
      action={
        <Button look="quiet" label="Add a comment" onClick={add}>
          Add
        </Button>
      }
    >
      {notes.length === 0 && <p class="muted">None yet. Select a line by its number, and press c.</p>}
      {notes.map((note) => (
        <NoteCard key={note.entry.id} note={note} selection={selection} />
      ))}
    </Section>
  );
}

/** With a selection, it stands apart from its code and links there. */
export function NoteCard({ note, selection }: { note: Note; selection?: Selection }) {
  const { entry, text, points, now } = note;
  const criterion = state.view?.criteria.find(({ id }) => id === note.criterion);
  const moveTo = (passage?: Passage) => change({ ...entry, value: { ...entry.value, passage } } as Draft);
  return (
    <div class={now === null ? 'note stale' : 'note'}>
      <div class="row">
        <small class="grow">{[entry.marker, criterion?.title].filter(Boolean).join(' · ')}</small>
        {entry.kind === 'comment' ? (
          <Button
            look="quiet"
            label={`Edit the comment “${text}”`}
            onClick={() => editComment(entry.key, { ...entry.value, passage: now ?? entry.value.passage })}
          >
            Edit
          </Button>
        ) : (
          <Button
            look="quiet"
            label={`Take back “${text}”`}
            onClick={() => change({ ...entry, value: null })}
          >
            Take back
          </Button>
        )}
      </div>
      <p>
        {points ? <strong class="points">{signed(points)} </strong> : null}
        {mask(text)}
      </p>
      {selection && now && (
        <Button look="quiet" onClick={() => selection.show(now.file, now.to, now.from)}>
          {mask(placeName(now))}
        </Button>
      )}
      {now === null && (
        <>
          <strong>This code has changed since.</strong>
          <pre class="quote">{mask(entry.value.passage?.code ?? '')}</pre>
          <Button onClick={() => moveTo(selection?.passage)}>
            {selection?.passage ? 'Move to the selected lines' : 'Keep without its code'}
          </Button>
        </>
      )}
    </div>
  );
}
