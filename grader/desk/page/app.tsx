import { useLayoutEffect, useState } from 'preact/hooks';
import type { ClassView } from '../api.ts';
import { QuestionDialog } from './ask.tsx';
import { ClassScreen } from './class-screen.tsx';
import { count } from './facts.ts';
import { FailuresScreen } from './failures-screen.tsx';
import { HELP, useKeys } from './keys.ts';
import { leadAt } from './leads.tsx';
import { nextUnmarked } from './listing.ts';
import { loadClass } from './load.ts';
import { mask, rowAt } from './names.ts';
import { PairScreen } from './pair-screen.tsx';
import { Button, Dialog, Waiting } from './parts.tsx';
import { PublishScreen } from './publish-screen.tsx';
import { discard, retry, retryWithReason, undo } from './save.ts';
import { SimilarScreen } from './similar-screen.tsx';
import { announce, state, update, useUpdates } from './state.ts';
import { StudentScreen } from './student-screen.tsx';

const SCREENS = [
  { route: '#/', label: 'Class', key: 'g', Screen: ClassScreen },
  { route: '#/failures', label: 'Failures', key: 'b', Screen: FailuresScreen },
  { route: '#/similar', label: 'Similar work', key: 'w', Screen: SimilarScreen },
  { route: '#/publish', label: 'Publish', key: 'P', Screen: PublishScreen },
] as const;

export function App() {
  useUpdates();
  if (!state.view) return <Waiting error={state.classError} retry={loadClass} />;
  return state.marker ? <Desk view={state.view} /> : <Welcome title={state.view.title} />;
}

function Desk({ view }: { view: ClassView }) {
  const [showsHelp, setShowsHelp] = useState(false);
  const row = rowAt(state.route);
  const lead = leadAt(state.route);
  const current = SCREENS.find(({ route }) => `${state.route}/`.startsWith(`${route}/`)) ?? SCREENS[0];
  // Undo takes back a mark, which nobody who has just dismissed a lead would mean.
  const allowsUndo = current.route !== '#/similar';
  useKeys({
    ...Object.fromEntries(SCREENS.map(({ key, route }) => [key, () => location.assign(route)])),
    n: () => nextUnmarked(row?.id),
    u: allowsUndo
      ? undo
      : () => announce('Undo is for marks. To take a dismissal back, open the lead and press x.'),
    '?': () => setShowsHelp(true),
  });
  // A question is about the screen that asked it.
  useLayoutEffect(() => state.question?.answer(), [state.route]);
  return (
    <>
      <header class="top row">
        <strong class="brand">{view.title}</strong>
        <nav class="grow row" aria-label="Screens">
          {SCREENS.map(({ route, label }) => (
            <a key={route} href={route} aria-current={route === current.route ? 'page' : undefined}>
              {label}
              {route === '#/publish' && view.isUnpublished && (
                <span class="dot" role="img" aria-label="has changes" />
              )}
            </a>
          ))}
        </nav>
        <label class="check">
          <input type="checkbox" checked={state.hidesNames} onChange={toggleNames} /> Hide names
        </label>
        <Button look="quiet" shortcut="?" onClick={() => setShowsHelp(true)}>
          Keys
        </Button>
      </header>
      <Trouble />
      {row ? (
        <StudentScreen key={row.id} row={row} view={view} />
      ) : lead && view.similar ? (
        <PairScreen key={lead.key} lead={lead} similar={view.similar} />
      ) : (
        <current.Screen view={view} />
      )}
      <footer class="status row">
        <span class="grow" role="status">
          {mask(state.message)}
        </span>
        <span>
          {state.queue.length > 0 ? `${count(state.queue.length, 'change')} not saved yet` : 'All saved'} ·{' '}
          {state.marker}
        </span>
        <Button
          look="quiet"
          shortcut="u"
          disabled={!allowsUndo || state.undoable.length === 0}
          onClick={undo}
        >
          Undo
        </Button>
      </footer>
      {state.question && <QuestionDialog key={state.question} question={state.question} />}
      {showsHelp && <Help onClose={() => setShowsHelp(false)} />}
    </>
  );
}

function toggleNames(): void {
  localStorage.setItem('hidesNames', String(!state.hidesNames));
  update({ hidesNames: !state.hidesNames });
}

function Trouble() {
  const { saveError, classError, queue } = state;
  if (!saveError)
    return classError ? (
      <p class="banner" role="alert">
        {classError}
      </p>
    ) : null;
  return (
    <div class="banner row" role="alert">
      <p class="grow">
        <strong>Not saved: {mask(queue[0]?.summary ?? '')}</strong>
        <br />
        {mask(saveError)}
        {queue.length > 1 && ` Waiting behind it: ${count(queue.length - 1, 'change')}.`}
      </p>
      <Button look="primary" onClick={retry}>
        Retry
      </Button>
      {/\breason\b/.test(saveError) && <Button onClick={retryWithReason}>Give a reason</Button>}
      <Button onClick={discard}>Discard this change</Button>
    </div>
  );
}

function Welcome({ title }: { title: string }) {
  return (
    <main class="welcome">
      <form
        class="card"
        onSubmit={(event) => {
          event.preventDefault();
          const marker = String(new FormData(event.currentTarget).get('marker')).trim();
          sessionStorage.setItem('marker', marker);
          update({ marker });
        }}
      >
        <h1>{title}</h1>
        <div class="field">
          <label for="marker">Who is marking?</label>
          <input id="marker" name="marker" required ref={(input) => input?.focus()} />
          <small>Your marks are kept under this name. Use the same one each time.</small>
        </div>
        <button type="submit" class="primary">
          Start marking
        </button>
      </form>
    </main>
  );
}

function Help({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keys" isWide onClose={onClose}>
      <div class="help">
        {Object.entries(HELP).map(([group, keys]) => (
          <section key={group}>
            <h3>{group}</h3>
            {keys.map(([names, action]) => (
              <p class="row" key={action}>
                <span class="grow">{action}</span>
                {names.split(' ').map((name) => (name === '…' ? name : <kbd key={name}>{name}</kbd>))}
              </p>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
