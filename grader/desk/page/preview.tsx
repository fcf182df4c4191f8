import { useState } from 'preact/hooks';
import type { Preview, StudentRow } from '../api.ts';
import { studentPath } from './client.ts';
import { useAnswer } from './load.ts';
import { labelOf, mask, maskPage } from './names.ts';
import { Button, Dialog, Waiting } from './parts.tsx';

export function PreviewDialog({ row, onClose }: { row: StudentRow; onClose(): void }) {
  const { answer, error, retry } = useAnswer<Preview>(`${studentPath(row.id)}/preview`);
  const [isMarkdown, setIsMarkdown] = useState(false);
  return (
    <Dialog title={`What ${labelOf(row)} gets`} isWide onClose={onClose}>
      <div class="segments">
        <Button pressed={!isMarkdown} onClick={() => setIsMarkdown(false)}>
          Page
        </Button>
        <Button pressed={isMarkdown} onClick={() => setIsMarkdown(true)}>
          Markdown
        </Button>
      </div>
      {!answer ? (
        <Waiting error={error} retry={retry} />
      ) : isMarkdown ? (
        <pre class="quote preview">{mask(answer.markdown)}</pre>
      ) : (
        <Page html={answer.html} onClose={onClose} />
      )}
    </Dialog>
  );
}

/** The frame runs no script. */
function Page({ html, onClose }: { html: string; onClose(): void }) {
  const listen = (frame: HTMLIFrameElement) => {
    const inside = frame.contentWindow as typeof window;
    inside.addEventListener('keydown', ({ key }) => key === 'Escape' && onClose());
    // A link would resolve against the desk's own adlisten.
    inside.addEventListener(
      'click',
      (event) => (event.target as Element).closest('a') && event.preventDefault(),
    );
  };
  const page = maskPage(html).documentElement.outerHTML;
  return (
    <iframe
      class="preview"
      title="The student’s feedback"
      sandbox="allow-same-origin"
      srcdoc={`<!doctype html>${page}`}
      onLoad={(event) => listen(event.currentTarget)}
    />
  );
}
