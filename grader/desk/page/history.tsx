import type { MarkingEntry } from '../../model/marking.ts';
import type { ClassView, StudentView } from '../api.ts';
import { describe, disagreements } from './facts.ts';
import { mask } from './names.ts';
import { Button } from './parts.tsx';
import { change } from './save.ts';

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function History({ student: { history, heads }, view }: { student: StudentView; view: ClassView }) {
  if (history.length === 0) return <p class="empty">Nobody has marked this work yet.</p>;
  return (
    <ol class="list">
      {history.toReversed().map((entry) => (
        <li key={entry.id}>
          <Entry entry={entry} view={view} /> {!heads.includes(entry.id) && <span class="tag">replaced</span>}
        </li>
      ))}
    </ol>
  );
}

export function Disagreements({ heads, view }: { heads: MarkingEntry[]; view: ClassView }) {
  return (
    <>
      {disagreements(heads).map((entries) => (
        <section class="disagreement" aria-label="Markers disagree" key={entries[0]?.id}>
          <strong>Markers disagree</strong>
          {entries.map((entry) => (
            <div class="row" key={entry.id}>
              <div class="grow">
                <Entry entry={entry} view={view} />
              </div>
              <Button label={`Keep ${entry.marker}’s`} onClick={() => change(entry)}>
                Keep
              </Button>
            </div>
          ))}
        </section>
      ))}
    </>
  );
}

function Entry({ entry, view }: { entry: MarkingEntry; view: ClassView }) {
  return (
    <>
      <p>{mask(describe(entry, view))}</p>
      <small>
        {mask(
          [entry.marker, entry.at && TIME.format(new Date(entry.at)), entry.reason]
            .filter(Boolean)
            .join(' · '),
        )}
      </small>
    </>
  );
}
