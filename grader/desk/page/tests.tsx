import type { Result, TestResult } from '../../model/result.ts';
import { mask } from './names.ts';
import { Button } from './parts.tsx';
import type { Selection } from './selection.ts';

export function Tests({ result, selection }: { result: Result; selection: Selection }) {
  const passed = result.tests.filter(({ outcome }) => outcome === 'passed');
  const failed = result.tests.filter(({ outcome }) => outcome !== 'passed');
  const findings = result.criteria.flatMap(({ findings = [] }) => findings).filter(({ met }) => !met);
  return (
    <>
      {result.notes.map((note) => (
        <p class="muted" key={note}>
          {mask(note)}
        </p>
      ))}
      {result.tests.length === 0 && <p class="empty">No tests ran.</p>}
      {findings.map(({ kind, description, reason }) => (
        <p class="notice" key={description}>
          {kind === 'required' ? 'Missing' : 'Banned'}: {description}
          {reason && ` (${reason})`}
        </p>
      ))}
      {failed.map((test, index) => (
        <Failed key={test.id} test={test} isOpen={index === 0} selection={selection} />
      ))}
      {passed.length > 0 && (
        <details class="test">
          <summary>
            <span class="tag good">passed</span> {passed.length} of {result.tests.length}
          </summary>
          <ul class="list">
            {passed.map(({ id, titles }) => (
              <li key={id}>{titles.join(' › ')}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

function Failed({ test, isOpen, selection }: { test: TestResult; isOpen: boolean; selection: Selection }) {
  const { titles, outcome, hidden, failure, suspect } = test;
  const place = suspect?.location ?? failure?.location;
  const parts = {
    Calls: failure?.calls?.join('\n'),
    Expected: failure?.expected,
    Actual: failure?.actual,
    Output: failure?.output,
  };
  return (
    <details class="test" open={isOpen}>
      <summary>
        <span class="tag bad">{outcome.replace('-', ' ')}</span> {titles.join(' › ')}{' '}
        {hidden && <small>hidden</small>}
      </summary>
      <p>{mask(failure?.message ?? '')}</p>
      {Object.entries(parts).map(
        ([name, text]) =>
          text && (
            <div key={name}>
              <small>{name}</small>
              <pre class="quote">{mask(text)}</pre>
            </div>
          ),
      )}
      {place && selection.files.some(({ path }) => path === place.file) && (
        <Button look="quiet" onClick={() => selection.show(place.file, place.line)}>
          Go to {mask(place.file)}:{place.line}
        </Button>
      )}
    </details>
  );
}
