// What the summary and the staff pages add to the shared page.
import { html } from 'hono/html';
import { showControls } from '../report/escape.ts';
import { type Html, htmlPage } from '../support/html.ts';

const STYLE = `
pre{white-space:pre-wrap}
li ul{margin-bottom:.5rem}
td ul{margin:0;padding:0;list-style:none}
td code{overflow-wrap:anywhere}
.number{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}
svg{max-width:36rem;font-size:14px}
svg text{fill:var(--text)}
svg rect{fill:var(--link)}
dt,.soft{color:var(--soft)}
dl{display:grid;grid-template-columns:5.5rem minmax(0,1fr);gap:.3rem;align-items:baseline}
dd,dd pre{margin:0}
.short{color:var(--bad)}
.label{padding:0 .4rem;border-radius:4px;background:var(--mark);font-size:.8rem}
.answer{font:inherit}
.source{padding-left:0;counter-reset:line}
.source span{display:block;padding-left:6.5ch;text-indent:-6.5ch;scroll-margin-top:30vh}
.source span::before{display:inline-block;width:5ch;margin-right:1.5ch;color:var(--soft);text-align:right;text-indent:0;counter-increment:line;content:counter(line)}
.source :target{background:var(--mark)}
@media screen and (max-width:36rem){th,td{padding:.3rem}table{font-size:.85rem}dl{display:block}.source{overflow-x:auto;white-space:pre}}
`;

/** Invisible characters are spelled out, since they could hide or reorder a student's code. */
export function reviewPage(title: string, body: Html): string {
  return showControls(htmlPage({ title, body, language: 'en', style: STYLE }).replaceAll('\r\n', '\n'));
}

export function htmlList(items: (Html | string)[] = []): Html | undefined {
  return items.length > 0 ? html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>` : undefined;
}

export function anchorOf(heading: string): string {
  return heading.toLowerCase().replaceAll(' ', '-');
}
