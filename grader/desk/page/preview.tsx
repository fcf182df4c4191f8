import { useState } from 'preact/hooks';
import type { Preview, StudentRow } from '../api.ts';
import { studentPath } from './client.ts';
import { useAnswer } from './load.ts';
import { labelOf, mask, maskPage } from './names.ts';
import { Button, Dialog, Waiting } from './parts.tsx';

const STYLE = /<style[^>]*>([\s\S]*?)<\/style>/g;

export function PreviewDialog({ row, onClose }: { row: StudentRow; onClose(): void }) {
  const { answer, error, retry } = useAnswer<Preview>(`${studentPath(row.id)}/preview`);
  const [isMarkdown, setIsMarkdown] = useState(false);
  return (
    <Dialog title={`What ${labelOf(row)} gets`} isWide onClose={onClose}>
      <div class="segments">
        <Button pressed={!isMarkdown} onClick={() => setIsMarkdown(false)}>Page</Button>
        <Button pressed={isMarkdown} onClick={() => setIsMarkdown(true)}>Markdown</Button>
      </div>
      {!answer ? <Waiting error={error} retry={retry} /> : isMarkdown ? <pre class="quote preview">{mask(answer.markdown)}</pre> : <Page html={answer.html} onClose={onClose} />}
    </Dialog>
  );
}

/** The frame runs no script. It inherits the desk's ban on inline styles, so the page's sheet is handed to it. */
function Page({ html, onClose }: { html: string; onClose(): void }) {
  const dress = (frame: HTMLIFrameElement) => {
    const inside = frame.contentWindow as typeof window;
    const sheet = new inside.CSSStyleSheet();
    sheet.replaceSync([...html.matchAll(STYLE)].map(([, css]) => css).join('\n'));
    inside.document.adoptedStyleSheets = [sheet];
    inside.addEventListener('keydown', ({ key }) => key === 'Escape' && onClose());
    // A link would resolve against the desk's own address.
    inside.addEventListener('click', (event) => (event.target as Element).closest('a') && event.preventDefault());
  };
  const page = maskPage(html.replace(STYLE, '')).documentElement.outerHTML;
  return <iframe class="preview" title="The student’s feedback" sandbox="allow-same-origin" srcdoc={`<!doctype html>${page}`} onLoad={(event) => dress(event.currentTarget)} />;
}
