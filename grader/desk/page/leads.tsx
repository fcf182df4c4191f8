// What the screens about similar work share.
import { showControls } from '../../report/escape.ts';
import {
  bandOf,
  bandText,
  barHeights,
  OUTSIDE,
  scoreText,
  spreadText,
} from '../../similarity/pages/words.ts';
import { groupBy } from '../../support/lists.ts';
import type { SimilarView, WorkRow } from '../api.ts';
import { count } from './facts.ts';
import { mask } from './names.ts';
import { state } from './state.ts';

export type KeyedLead = SimilarView['leads'][number];

export const linkToLead = ({ key }: KeyedLead) => `#/similar/${key}`;
export const leadAt = (route: string) =>
  state.view?.similar?.leads.find((lead) => linkToLead(lead) === route);
/** A student's text, with names masked and invisible characters spelled out. */
export const shown = (text: string) => showControls(mask(text));

let known: { of?: SimilarView; works: Map<string, WorkRow>; leads: Map<string, KeyedLead[]> } | undefined;

function index() {
  const similar = state.view?.similar;
  if (!known || known.of !== similar) {
    const works = new Map(similar?.works.map((work) => [work.id, work]));
    const studentsIn = ({ a, b }: KeyedLead) => [a, b].flatMap((id) => works.get(id)?.students ?? []);
    known = { of: similar, works, leads: groupBy(similar?.leads ?? [], studentsIn) };
  }
  return known;
}

export const leadsAbout = (student: string) => index().leads.get(student) ?? [];

export function Who({ id }: { id: string }) {
  const work = index().works.get(id);
  return (
    <>
      <bdi>{showControls((state.hidesNames ? work?.alias : work?.name || id) ?? '')}</bdi>
      {work?.isOutside && (
        <>
          {' '}
          <span class="tag">{OUTSIDE}</span>
        </>
      )}
    </>
  );
}

export function StudentLeads({ id }: { id: string }) {
  const leads = leadsAbout(id);
  if (leads.length === 0) return null;
  const otherIn = ({ a, b }: KeyedLead) => (index().works.get(a)?.students.includes(id) ? b : a);
  return (
    <ul class="list" aria-label="Similar work">
      {leads.map((lead) => (
        <li key={lead.key}>
          <a href={linkToLead(lead)}>
            {lead.state === 'dismissed' ? 'Dismissed lead' : 'Lead'}: alike with <Who id={otherIn(lead)} />
          </a>{' '}
          <small>{scoreText(lead.score)}</small>
        </li>
      ))}
    </ul>
  );
}

export function Spread({ spread, score }: { spread: number[]; score?: number }) {
  const here = score === undefined ? -1 : bandOf(score, spread);
  return (
    <div>
      <p>{spreadText(spread, score)}</p>
      <div class="spread" role="img" aria-label="Pairs by score">
        {barHeights(spread).map((share, band) => (
          <span
            key={band}
            class={band === here ? 'here' : undefined}
            title={`${bandText(band, spread)}: ${count(spread[band] ?? 0, 'pair')}`}
          >
            <i style={{ height: `${share * 100}%` }} />
          </span>
        ))}
      </div>
      <small class="row">
        <span>0</span>pairs by score, logarithmic heights<span>1</span>
      </small>
    </div>
  );
}
