// The shell that the summary and the staff pages share, and the way that text gets into it.

import { createHash } from 'node:crypto';
import { showControls } from '../report/escape.ts';

const STYLE = `
:root{color-scheme:light dark;--page:#fff;--text:#1c2128;--soft:#57606a;--rule:#d5dae0;--panel:#f4f6f8;--link:#0a58b8;--bad:#b3261e;--mark:#fff1b8}
@media screen and (prefers-color-scheme:dark){:root{--page:#14171c;--text:#e3e7ec;--soft:#a0aab5;--rule:#363d47;--panel:#1e232a;--link:#7db8ff;--bad:#ff9b93;--mark:#4d4210}}
body{max-width:62rem;margin:0 auto;padding:1rem 1rem 4rem;background:var(--page);color:var(--text);font:16px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
h1{font-size:1.7rem;line-height:1.25}
h2{margin-top:2.4rem;padding-bottom:.2rem;border-bottom:1px solid var(--rule);font-size:1.3rem}
h3{margin:1.6rem 0 .4rem;font-size:1.05rem}
a{color:var(--link)}
ul{padding-left:1.4rem}
table{display:block;overflow-x:auto;border-collapse:collapse;font-size:.93rem;overflow-wrap:break-word}
th,td{padding:.3rem .7rem;border-bottom:1px solid var(--rule);text-align:left;vertical-align:top}
th{background:var(--panel)}
li ul{margin-bottom:.5rem}
td ul{margin:0;padding:0;list-style:none}
td code{overflow-wrap:anywhere}
.number{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}
code,pre{font-family:ui-monospace,Menlo,Consolas,monospace;font-size:.87em}
pre{margin:.3rem 0 .8rem;padding:.6rem .8rem;border-radius:6px;background:var(--panel);white-space:pre-wrap;tab-size:4}
pre code{font-size:inherit}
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
@media print{body{max-width:none;padding:0;font-size:10pt}table{display:table;overflow-wrap:anywhere}tr,svg{break-inside:avoid}h2,h3{break-after:avoid}nav{display:none}}
`;

/** Nothing may load or run, and no style applies but the one above. */
const POLICY = `default-src 'none'; style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'; base-uri 'none'; form-action 'none'`;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const UNUSUAL = /[^\t\n -~]/;

export function htmlDocument(title: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${htmlText(title)}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
${body}</main>
</body>
</html>
`;
}

export function htmlText(text: string): string {
  const visible = UNUSUAL.test(text) ? showControls(text.replaceAll('\r\n', '\n')) : text;
  return visible.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

/** A browser drops the newline that follows `<pre>`, which must not be the text's own. */
export function preformatted(text: string): string {
  return `<pre>\n${htmlText(text)}</pre>`;
}

export function htmlList(items: string[]): string {
  return items.length > 0 ? `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>` : '';
}

/** Nothing, where there is nothing to say. */
export function htmlSection(heading: string, body: string): string {
  return body && `<h2 id="${heading.toLowerCase().replaceAll(' ', '-')}">${heading}</h2>\n${body}\n`;
}
