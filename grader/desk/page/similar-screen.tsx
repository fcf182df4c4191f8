import { useState } from 'preact/hooks';
import {
  ABOUT_GROUPS,
  ABOUT_TOO_SHORT,
  CAUTION,
  dismissalText,
  scoreText,
} from '../../similarity/pages/words.ts';
import type { ClassView, SimilarView } from '../api.ts';
import { count } from './facts.ts';
import { useKeys } from './keys.ts';
import { type KeyedLead, linkToLead, Spread, shown, Who } from './leads.tsx';
import { Button, Section, Title } from './parts.tsx';

const PAGE = 100;

export function SimilarScreen({ view: { similar } }: { view: ClassView }) {
  const move = (by: number) => {
    const links = [...document.querySelectorAll<HTMLElement>('tbody a')];
    links[links.indexOf(document.activeElement as HTMLElement) + by]?.focus();
  };
  useKeys({ j: () => move(1), k: () => move(-1) });
  return (
    <main class="sheet leads">
      <header>
        <Title>Similar work</Title>
        <p class="muted">{CAUTION}</p>
      </header>
      {similar ? (
        <Findings similar={similar} />
      ) : (
        <p class="card empty">
          This folder has no comparison. “rubricon batch” makes one, unless that is turned off.
        </p>
      )}
    </main>
  );
}

function Findings({ similar: { leads, groups, tooShort, spread, notices } }: { similar: SimilarView }) {
  const open = leads.filter(({ state }) => state !== 'dismissed');
  const dismissed = leads.filter(({ state }) => state === 'dismissed');
  return (
    <>
      {notices.map((notice) => (
        <p class="notice" key={notice}>
          {shown(notice)}
        </p>
      ))}
      <Section title={`Leads (${open.length})`}>
        {open.length > 0 ? <Leads leads={open} /> : <p class="card empty">There is no lead to read.</p>}
      </Section>
      {groups.length > 0 && (
        <Section title={`Groups (${groups.length})`}>
          <p class="muted">{ABOUT_GROUPS}</p>
          {groups.map((group) => (
            <Names key={group[0]} ids={group} />
          ))}
        </Section>
      )}
      {tooShort.length > 0 && (
        <Section title="Too little code to judge">
          <p class="muted">{ABOUT_TOO_SHORT}</p>
          <Names ids={tooShort} />
        </Section>
      )}
      <Section title="The class’s spread">
        <Spread spread={spread} />
      </Section>
      {dismissed.length > 0 && (
        <Section title={`Dismissed leads (${dismissed.length})`}>
          <Leads leads={dismissed} />
        </Section>
      )}
    </>
  );
}

function Leads({ leads }: { leads: KeyedLead[] }) {
  const [limit, setLimit] = useState(PAGE);
  return (
    <>
      <table class="card">
        <thead>
          <tr>
            <th>Pair</th>
            <th>Note</th>
            <th class="figure">Score</th>
          </tr>
        </thead>
        <tbody>
          {leads.slice(0, limit).map((lead) => (
            <tr key={lead.key}>
              <th scope="row">
                <a href={linkToLead(lead)}>
                  <Who id={lead.a} /> and <Who id={lead.b} />
                </a>
              </th>
              <td class="muted">{shown(dismissalText(lead))}</td>
              <td class="figure">{scoreText(lead.score)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {leads.length > limit && (
        <p>
          <Button onClick={() => setLimit(limit * 2)}>Show more</Button>
        </p>
      )}
    </>
  );
}

function Names({ ids }: { ids: string[] }) {
  return (
    <p>
      <strong>{count(ids.length, 'work')}:</strong>
      {ids.map((id, at) => (
        <span key={id}>
          {at > 0 && ','} <Who id={id} />
        </span>
      ))}
    </p>
  );
}
