// The report as one page. It is made from the Markdown itself, so the two always say the same.
import { raw } from 'hono/html';
import MarkdownIt from 'markdown-it';
import { htmlPage, styleSource } from '../support/html.ts';

/** All that a report uses. With no rule for links, images or HTML, no text can become one. */
const markdown = new MarkdownIt('zero').enable([
  'heading',
  'table',
  'list',
  'fence',
  'hr',
  'backticks',
  'emphasis',
  'escape',
]);

const STYLE = `
body{max-width:50rem}
h1~p:has(>strong:only-child){font-size:1.2rem}
td:nth-child(2),th:nth-child(2){text-align:right;white-space:nowrap}
:not(pre)>code{display:inline-block;padding:0 .3em;border-radius:4px;background:var(--panel)}
hr{margin:2rem 0;border:0;border-top:1px solid var(--rule)}
@media (max-width:30rem){th,td{padding:.3rem .4rem}}
@media print{pre{white-space:pre-wrap}}
`;

export const REPORT_STYLE_SOURCE: string = styleSource(STYLE);

/** A report that `renderReport` wrote, as HTML that has no script and loads nothing. */
export function reportHtml(report: string): string {
  const tokens = markdown.parse(report, {});
  // The page's policy forbids the `style` attribute by which a column is aligned.
  for (const token of tokens) token.attrs = null;
  const title = (tokens[1]?.children ?? []).map(({ content }) => content).join('');
  const body = raw(markdown.renderer.render(tokens, markdown.options, {}));
  return htmlPage({ title, body, language: 'en', style: STYLE });
}
