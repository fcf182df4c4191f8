import { useState } from 'preact/hooks';
import type { ClassView } from '../api.ts';
import { count, standing } from './facts.ts';
import { Button, Dialog } from './parts.tsx';
import { change } from './save.ts';
import { state } from './state.ts';

/** Deals out the students, or the manual criteria, among markers. */
export function Shares({ view, onClose }: { view: ClassView; onClose(): void }) {
  const shares = standing(view.entries, 'share');
  const [names, setNames] = useState(shares.map(({ key }) => key.marker).join(', ') || state.marker);
  const [byCriterion, setByCriterion] = useState(shares.some(({ value }) => value.criteria));
  const [owners, setOwners] = useState<Record<string, string>>(
    Object.fromEntries(
      shares.flatMap(({ key, value }) => (value.criteria ?? []).map((id) => [id, key.marker])),
    ),
  );
  const markers = [
    ...new Set(
      names
        .split(',')
        .map((name) => name.trim())
        .filter(Boolean),
    ),
  ];
  const criteria = view.criteria.filter(({ kind }) => kind === 'manual');
  const ownerOf = (id: string, index: number) =>
    markers.find((name) => name === owners[id]) ?? markers[index % markers.length];
  // Those still to be marked are dealt first, so that each marker gets as many.
  const students = view.students.toSorted((a, b) => b.pending.length - a.pending.length);
  const shareOf = (marker: string, turn: number) =>
    byCriterion
      ? { criteria: criteria.filter(({ id }, index) => ownerOf(id, index) === marker).map(({ id }) => id) }
      : { students: students.filter((_, index) => index % markers.length === turn).map(({ id }) => id) };

  const divide = (among: string[]) => {
    const reason = 'The work was divided again';
    for (const { key } of shares)
      if (!among.includes(key.marker)) change({ kind: 'share', key, value: null }, reason);
    for (const [turn, marker] of among.entries())
      change({ kind: 'share', key: { marker }, value: shareOf(marker, turn) }, reason);
    onClose();
  };

  return (
    <Dialog title="Divide the work" onClose={onClose}>
      <div class="field">
        <label for="markers">Markers</label>
        <input id="markers" value={names} onInput={(event) => setNames(event.currentTarget.value)} />
        <small>With commas between them, spelled as each gives their name to the desk.</small>
      </div>
      <div class="segments">
        <Button pressed={!byCriterion} onClick={() => setByCriterion(false)}>
          By student
        </Button>
        <Button pressed={byCriterion} disabled={criteria.length === 0} onClick={() => setByCriterion(true)}>
          By criterion
        </Button>
      </div>
      <ul class="list">
        {byCriterion
          ? criteria.map(({ id, title }, index) => (
              <li class="row" key={id}>
                <span class="grow">{title}</span>
                <select
                  aria-label={title}
                  value={ownerOf(id, index)}
                  onChange={(event) => setOwners({ ...owners, [id]: event.currentTarget.value })}
                >
                  {markers.map((marker) => (
                    <option key={marker}>{marker}</option>
                  ))}
                </select>
              </li>
            ))
          : markers.map((marker, turn) => (
              <li class="row" key={marker}>
                <span class="grow">{marker}</span>
                {count(shareOf(marker, turn).students?.length ?? 0, 'student')}
              </li>
            ))}
      </ul>
      <footer class="row">
        {shares.length > 0 && (
          <Button look="quiet" onClick={() => divide([])}>
            Remove all shares
          </Button>
        )}
        <span class="grow" />
        <Button look="primary" disabled={markers.length === 0} onClick={() => divide(markers)}>
          Divide
        </Button>
      </footer>
    </Dialog>
  );
}
