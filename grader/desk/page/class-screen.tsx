import { useRef, useState } from 'preact/hooks';
import type { ClassView, StudentRow } from '../api.ts';
import { count, number, standing } from './facts.ts';
import { useKeys } from './keys.ts';
import { leadsAbout } from './leads.tsx';
import { FILTERS, isUnmarked, type Listing, listRows, myRows, nextUnmarked, SORTS } from './listing.ts';
import { labelOf, linkTo, mask } from './names.ts';
import { Button, Title } from './parts.tsx';
import { Shares } from './shares.tsx';
import { state, update } from './state.ts';

/** Drawing thousands of rows would make each letter of a search slow. */
const PAGE = 100;
const STATUSES = {
  missing: 'Nothing handed in',
  'needs-attention': 'No mark',
  'grader-fault': 'Grader fault',
};

const list = (changes: Partial<Listing>) => update({ listing: { ...state.listing, ...changes } });

export function ClassScreen({ view }: { view: ClassView }) {
  const [limit, setLimit] = useState(PAGE);
  const [isDividing, setIsDividing] = useState(false);
  const search = useRef<HTMLInputElement>(null);
  const { listing } = state;
  const mine = myRows();
  const rows = listRows();
  const graded = mine.filter(({ status }) => status === 'graded');
  const marked = graded.filter((row) => !isUnmarked(row)).length;
  const hasShare = standing(view.entries, 'share').some(({ key }) => key.marker === state.marker);

  const move = (by: number) => {
    const links = [...document.querySelectorAll<HTMLElement>('tbody a')];
    const next = links.indexOf(document.activeElement as HTMLElement) + by;
    if (next >= limit - 1) setLimit(limit + PAGE);
    links[next]?.focus();
  };
  useKeys({ '/': () => search.current?.select(), j: () => move(1), k: () => move(-1) });

  return (
    <main class="sheet">
      <header class="row wrap">
        <div class="grow">
          <Title>The class</Title>
          <p class="row muted">
            <progress value={marked} max={graded.length || 1} aria-label="Marked" />
            {marked} of {graded.length} marked
          </p>
        </div>
        <Button onClick={() => setIsDividing(true)}>Divide the work</Button>
        <Button look="primary" shortcut="n" onClick={nextUnmarked}>
          Next unmarked
        </Button>
      </header>
      {view.notices.map((notice) => (
        <p class="notice" key={notice}>
          {mask(notice)}
        </p>
      ))}
      <div class="row wrap">
        <input
          ref={search}
          class="grow"
          type="search"
          aria-label="Search students"
          placeholder="Search ( / )"
          value={listing.search}
          onInput={(event) => list({ search: event.currentTarget.value })}
          onKeyDown={(event) => event.key === 'Enter' && rows[0] && location.assign(linkTo(rows[0]))}
        />
        <div class="segments">
          {Object.entries(FILTERS).map(([filter, { label, fits }]) => (
            <Button
              key={filter}
              pressed={filter === listing.filter}
              onClick={() => list({ filter: filter as Listing['filter'] })}
            >
              {label} <small>{mine.filter(fits).length}</small>
            </Button>
          ))}
        </div>
        <select
          aria-label="Sort"
          value={listing.sort}
          onChange={(event) => list({ sort: event.currentTarget.value as Listing['sort'] })}
        >
          {Object.entries(SORTS).map(([sort, { label }]) => (
            <option key={sort} value={sort}>
              {label}
            </option>
          ))}
        </select>
        {hasShare && (
          <label class="check">
            <input
              type="checkbox"
              checked={listing.onlyMine}
              onChange={() => list({ onlyMine: !listing.onlyMine })}
            />{' '}
            Only mine
          </label>
        )}
      </div>
      {rows.length === 0 ? (
        <div class="card empty">
          <h2>No student fits</h2>
          <Button onClick={() => list({ search: '', filter: 'all', onlyMine: false })}>Show everyone</Button>
        </div>
      ) : (
        <table class="card">
          <thead>
            <tr>
              <th>Student</th>
              <th>Marking</th>
              <th>Needs attention</th>
              <th class="figure">Score</th>
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, limit).map((row) => (
              <tr key={row.id}>
                <th scope="row">
                  <a href={linkTo(row)}>{labelOf(row)}</a>{' '}
                  {!state.hidesNames && row.id !== row.name && <small>{row.id}</small>}
                </th>
                <td>
                  <Progress row={row} /> <LeadCount row={row} />
                </td>
                <td class="muted">{mask(row.attention.join(' '))}</td>
                <td class="figure">
                  <strong>{number(row.score)}</strong> <small>/ {view.maxScore}</small>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p class="row muted">
        <span class="grow" aria-live="polite">
          Showing {Math.min(limit, rows.length)} of {rows.length}
        </span>
        {rows.length > limit && <Button onClick={() => setLimit(limit * 2)}>Show more</Button>}
      </p>
      {isDividing && <Shares view={view} onClose={() => setIsDividing(false)} />}
    </main>
  );
}

function LeadCount({ row }: { row: StudentRow }) {
  const { length } = leadsAbout(row.id).filter((lead) => lead.state !== 'dismissed');
  return length > 0 ? <span class="tag">{count(length, 'lead')}</span> : null;
}

export function Progress({ row }: { row: StudentRow }) {
  if (row.status !== 'graded')
    return <span class={row.status === 'missing' ? 'tag' : 'tag bad'}>{STATUSES[row.status]}</span>;
  return isUnmarked(row) ? <span class="tag warn">To mark</span> : <span class="tag good">Marked</span>;
}
