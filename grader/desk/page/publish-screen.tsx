import { useState } from 'preact/hooks';
import type { ClassView, Published } from '../api.ts';
import { messageOf, request } from './client.ts';
import { loadClass } from './load.ts';
import { mask } from './names.ts';
import { Button, Title } from './parts.tsx';
import { state } from './state.ts';

export function PublishScreen({ view }: { view: ClassView }) {
  const [outcome, setOutcome] = useState<{ isBusy?: boolean; published?: Published; error?: string }>({});
  const { isBusy, published, error } = outcome;
  const publish = async () => {
    setOutcome({ isBusy: true });
    try {
      const published = await request<Published>('publish', {});
      await loadClass();
      setOutcome({ published });
    } catch (error) {
      setOutcome({ error: messageOf(error) });
    }
  };
  const graded = view.students.filter(({ status }) => status === 'graded');
  const figures = {
    'fully marked': graded.filter(({ pending }) => pending.length === 0).length,
    'still to mark': graded.filter(({ pending }) => pending.length > 0).length,
    'needing attention': view.students.filter(({ attention }) => attention.length > 0).length,
  };
  return (
    <main class="sheet narrow">
      <header>
        <Title>Publish</Title>
        <p class="muted">
          This writes each student’s feedback, the grades and the files to upload. It sends nothing to anyone.
        </p>
      </header>
      <div class="figures">
        {Object.entries(figures).map(([label, size]) => (
          <p class="card" key={label}>
            <strong>{size}</strong> {label}
          </p>
        ))}
      </div>
      <div class="row">
        <p class="grow">
          {view.isUnpublished ? 'Some changes are not published yet.' : 'The files are up to date.'}
        </p>
        <Button look="primary" disabled={isBusy || state.queue.length > 0} onClick={publish}>
          {isBusy ? 'Publishing…' : 'Publish now'}
        </Button>
      </div>
      {error && (
        <p class="banner" role="alert">
          <strong>Publishing failed.</strong> {mask(error)}
        </p>
      )}
      <div aria-live="polite">
        {published && (
          <div class="card cause">
            <h3>Published</h3>
            {published.uploads.length > 0 && (
              <ul class="list">
                {published.uploads.map((path) => (
                  <li key={path}>
                    <code>{path}</code>
                  </li>
                ))}
              </ul>
            )}
            {published.notices.map((notice) => (
              <p class="notice" key={notice}>
                {mask(notice)}
              </p>
            ))}
          </div>
        )}
      </div>
    </main>
  );
}
