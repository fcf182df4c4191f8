// The shell of every page. `html` escapes each value that is put into it, unless that is `Html` already.
import { createHash } from 'node:crypto';
import { html, raw } from 'hono/html';

export type Html = ReturnType<typeof html>;

export interface Page {
  title: string;
  body: Html;
  /** Absent where the text may be in any language. */
  language?: string;
  /** Rules to follow the shared ones. */
  style?: string;
  /** Lets the page load and run what it likes. Never for a page with a student's text in it. */
  isTrusted?: boolean;
}

const SHARED_STYLE = `
:root{color-scheme:light dark;--page:#fff;--text:#1c2128;--soft:#57606a;--rule:#d5dae0;--panel:#f4f6f8;--link:#0a58b8;--bad:#b3261e;--mark:#fff1b8}
@media screen and (prefers-color-scheme:dark){:root{--page:#14171c;--text:#e3e7ec;--soft:#a0aab5;--rule:#363d47;--panel:#1e232a;--link:#7db8ff;--bad:#ff9b93;--mark:#4d4210}}
body{max-width:62rem;margin:0 auto;padding:1rem 1rem 4rem;background:var(--page);color:var(--text);font:16px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
h1{font-size:1.7rem;line-height:1.25}
h2{margin-top:2.4rem;padding-bottom:.2rem;border-bottom:1px solid var(--rule);font-size:1.3rem}
h3{margin:1.6rem 0 .4rem;font-size:1.05rem}
a{color:var(--link)}
ul{padding-left:1.4rem}
table{display:block;margin:1rem 0;overflow-x:auto;border-collapse:collapse;font-size:.93rem;overflow-wrap:break-word}
th,td{padding:.3rem .7rem;border-bottom:1px solid var(--rule);text-align:left;vertical-align:top}
th{background:var(--panel)}
code,pre{font-family:ui-monospace,Menlo,Consolas,monospace;font-size:.87em}
pre{margin:.3rem 0 .8rem;padding:.6rem .8rem;border-radius:6px;background:var(--panel);overflow-x:auto;tab-size:4}
pre code{font-size:inherit}
img{max-width:100%}
@media print{body{max-width:none;padding:0;font-size:10pt}table{display:table;overflow-wrap:anywhere}tr,svg{break-inside:avoid}h2,h3{break-after:avoid}nav{display:none}}
`;

export function htmlPage({ title, body, language, style = '', isTrusted }: Page): string {
  const rules = SHARED_STYLE + style;
  const policy = `default-src 'none'; style-src ${styleSource(style)}; base-uri 'none'; form-action 'none'`;
  return String(html`<!doctype html>
<html${language && html` lang="${language}"`}>
<head>
<meta charset="utf-8">
${!isTrusted && html`<meta http-equiv="Content-Security-Policy" content="${raw(policy)}">`}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(rules)}</style>
</head>
<body>
<main>
${body}</main>
</body>
</html>
`);
}

/** What a content security policy must name to allow the style of a page that has these rules. */
export function styleSource(style: string): string {
  return `'sha256-${createHash('sha256').update(SHARED_STYLE).update(style).digest('base64')}'`;
}
