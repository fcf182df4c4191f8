// One lead: both works side by side, and what a person may do about it. Nothing here touches a mark.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { ListedLine, Listing } from '../../model/leads.ts';
import type { Lines } from '../../model/similarity.ts';
import {
  ABOUT_ODDITIES,
  CAUTION,
  dismissalText,
  HUES,
  linesText,
  NO_ODDITIES,
  ODDITIES,
} from '../../similarity/pages/words.ts';
import { linesLeftOut } from '../../support/words.ts';
import type { DismissRequest, PairDownload, PairView, SimilarView } from '../api.ts';
import { ask } from './ask.tsx';
import { messageOf, request } from './client.ts';
import { count } from './facts.ts';
import { useKeys } from './keys.ts';
import { type KeyedLead, linkToLead, Spread, shown, Who } from './leads.tsx';
import { useAnswer } from './load.ts';
import { maskPage } from './names.ts';
import { Button, Section, Title, Waiting } from './parts.tsx';
import { announce, state, update } from './state.ts';

const SIDES = ['a', 'b'] as const;
type Places = Record<(typeof SIDES)[number], Lines>;

export function PairScreen({ lead, similar }: { lead: KeyedLead; similar: SimilarView }) {
  const { answer: pair, error, retry } = useAnswer<PairView>(`leads/${lead.key}`);
  const [failure, setFailure] = useState('');
  // A note that could not be saved is offered again.
  const [draft, setDraft] = useState<string>();
  const isDismissed = lead.state === 'dismissed';
  const attempt = (action: () => Promise<void>) => () => {
    setFailure('');
    action().catch((error) => setFailure(messageOf(error)));
  };

  const dismiss = attempt(async () => {
    if (!pair) return;
    const note = isDismissed ? null : await askNote(draft);
    if (note === undefined) return;
    setDraft(note ?? lead.dismissal?.note);
    const body: DismissRequest = { marker: state.marker, note, digests: pair.digests };
    const saved = await request<SimilarView>(`leads/${lead.key}`, body);
    update({ view: state.view && { ...state.view, similar: saved } });
    announce(isDismissed ? 'The lead is open again.' : 'The lead is dismissed.');
  });
  const save = attempt(() => savePage(lead));
  const step = (by: number) => {
    const next = similar.leads[similar.leads.indexOf(lead) + by];
    if (next) location.assign(linkToLead(next));
    else announce(`This is the ${by > 0 ? 'last' : 'first'} lead.`);
  };
  useKeys({ x: dismiss, s: save, h: () => step(-1), l: () => step(1) });

  return (
    <main class="student pair">
      <header class="row wrap">
        <Title>
          <Who id={lead.a} /> and <Who id={lead.b} />
        </Title>
        <span class="grow">{isDismissed && <span class="tag">Dismissed</span>}</span>
        <Button label="Previous lead" onClick={() => step(-1)}>
          ←
        </Button>
        <small>
          {similar.leads.indexOf(lead) + 1} of {similar.leads.length}
        </small>
        <Button label="Next lead" onClick={() => step(1)}>
          →
        </Button>
        <Button shortcut="s" disabled={!pair} onClick={save}>
          Save as a page
        </Button>
        <Button shortcut="x" disabled={!pair} onClick={dismiss}>
          {isDismissed ? 'Take the dismissal back' : 'Dismiss'}
        </Button>
      </header>
      {failure && (
        <p class="banner" role="alert">
          <strong>Not saved.</strong> {shown(failure)}
        </p>
      )}
      {pair ? (
        <Both pair={pair} lead={lead} spread={similar.spread} />
      ) : (
        <Waiting error={error} retry={retry} />
      )}
    </main>
  );
}

async function askNote(value = ''): Promise<string | undefined> {
  const field = {
    name: 'note',
    label: 'Why it needs no more reading',
    hint: 'Only staff see this.',
    type: 'long',
  } as const;
  const answers = await ask({
    title: 'Dismiss this lead',
    fields: [{ ...field, value: shown(value) }],
    action: 'Dismiss',
  });
  return answers?.note;
}

async function savePage({ key }: KeyedLead): Promise<void> {
  const { hidesNames } = state;
  const { html } = await request<PairDownload>(`leads/${key}/page${hidesNames ? '?aliases' : ''}`);
  const page = hidesNames ? `<!doctype html>\n${maskPage(html).documentElement.outerHTML}` : html;
  const href = URL.createObjectURL(new Blob([page], { type: 'text/html' }));
  Object.assign(document.createElement('a'), { href, download: `pair-${key}.html` }).click();
  URL.revokeObjectURL(href);
  announce(`The page is in your downloads, as pair-${key}.html.`);
}

function Both({ pair, lead, spread }: { pair: PairView; lead: KeyedLead; spread: number[] }) {
  const { passages, passagesLeftOut, oddities } = pair;
  // A new object each time, so that choosing the same place again scrolls back to it.
  const [chosen, setChosen] = useState<{ places?: Places; passage: number }>({
    places: passages[0],
    passage: 1,
  });
  const choose = (passage: number) => {
    const places = passages[passage - 1];
    if (!places) return;
    setChosen({ places, passage });
    announce(`Passage ${passage} of ${passages.length}: ${linesText(places.a)} and ${linesText(places.b)}`);
  };
  useKeys({ j: () => choose(chosen.passage + 1), k: () => choose(chosen.passage - 1) });
  useLayoutEffect(() => {
    for (const pane of document.querySelectorAll('.pair .code'))
      pane.querySelector('.current')?.scrollIntoView({ block: 'start' });
  }, [chosen]);

  return (
    <div class="work">
      {SIDES.map((side) => (
        <section class="source" key={side}>
          <h2>
            <Who id={lead[side]} />
          </h2>
          <Pane listing={pair[side]} current={chosen.places?.[side]} choose={choose} />
        </section>
      ))}
      <aside aria-label="About the pair">
        <div class="panel">
          {lead.dismissal && <p class="notice">{shown(dismissalText(lead))}</p>}
          <div>
            <Section title="Where it stands">
              <Spread spread={spread} score={lead.score} />
            </Section>
            <Section title="What corroborates it">
              <p class="muted">{oddities.length > 0 ? ABOUT_ODDITIES : NO_ODDITIES}</p>
              <ul class="list">
                {oddities.map((oddity) => (
                  <li key={oddity.kind + oddity.text}>
                    <Button look="quiet" onClick={() => setChosen({ ...chosen, places: oddity })}>
                      <small>{ODDITIES[oddity.kind]}</small> <code>{shown(oddity.text)}</code>
                    </Button>
                  </li>
                ))}
              </ul>
            </Section>
            <Section title={`Matching passages (${passages.length + passagesLeftOut})`}>
              <p class="muted">
                A coloured passage has the same shape in both. Press its number, or j and k, to line it up.
                Grey lines in italics are also in the starter.
                {passagesLeftOut > 0 && ` The shortest ${passagesLeftOut} are not coloured.`}
              </p>
            </Section>
          </div>
          <p class="muted">{CAUTION}</p>
        </div>
      </aside>
    </div>
  );
}

function Pane({
  listing,
  current,
  choose,
}: {
  listing: Listing;
  current?: Lines;
  choose(passage: number): void;
}) {
  const gap = (amount: string) => <p class="gap">{linesLeftOut(amount)}</p>;
  const row = (path: string, { number, text, passage, starts = [], isGiven, isOdd }: ListedLine) => {
    const isCurrent = current?.file === path && current.from <= number && number <= current.to;
    const looks = ['line', passage && 'passage', isCurrent && 'current', isGiven && 'given', isOdd && 'odd'];
    return (
      <div
        class={looks.filter(Boolean).join(' ')}
        style={passage ? { '--hue': HUES[(passage - 1) % HUES.length] } : undefined}
      >
        <small>{number}</small>
        <span>
          {starts.map((start) => (
            <Button key={start} label={`Passage ${start}`} onClick={() => choose(start)}>
              {start}
            </Button>
          ))}
        </span>
        <code>{shown(text)}</code>
      </div>
    );
  };
  return (
    <div class="code">
      {listing.files.map(({ path, lines }) => (
        <div key={path}>
          <h3>{shown(path)}</h3>
          {lines.map((line) => (typeof line === 'number' ? gap(count(line, 'line')) : row(path, line)))}
        </div>
      ))}
      {listing.filesLeftOut > 0 && gap(count(listing.filesLeftOut, 'file'))}
    </div>
  );
}
