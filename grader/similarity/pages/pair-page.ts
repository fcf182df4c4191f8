// One pair's page. It can be handed on: it holds these two works and nothing of anyone else's, and runs no script.
import { html } from 'hono/html';
import type { Lead, ListedLine, Listing, SideBySide } from '../../model/leads.ts';
import type { Likeness, Lines, Pair } from '../../model/similarity.ts';
import type { SourceFiles } from '../../model/source.ts';
import { type Html, styleSource } from '../../support/html.ts';
import { count, linesLeftOut, nameAndId } from '../../support/words.ts';
import { type Party, partyHtml, STYLE as SHARED_STYLE, similarityPage, spreadHtml } from './parts.ts';
import { layOutPair } from './side-by-side.ts';
import { ABOUT_ODDITIES, CAUTION, HUES, linesText, NO_ODDITIES, ODDITIES } from './words.ts';

export interface PairPage {
  title: string;
  a: Party & { files: SourceFiles };
  b: Party & { files: SourceFiles };
  /** The page says that a lead was dismissed, but leaves out the note, which may name others. */
  pair: Pair & Partial<Lead>;
  likeness: Likeness;
  spread: number[];
  /** The starter and the provided files. */
  given: SourceFiles;
}

type Side = 'a' | 'b';

const STYLE = `
body{max-width:110rem}
main>p{max-width:60rem}
.columns{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(24rem,100%),1fr));gap:0 2rem}
.sides{display:grid;grid-template-columns:repeat(2,minmax(0,1fr));gap:.8rem}
.sides h3{margin:0 0 .3rem}
.pane{max-height:85vh;overflow:auto;border:1px solid var(--rule);border-radius:6px;font:13px/1.45 ui-monospace,Menlo,Consolas,monospace;tab-size:4}
.pane h4{position:sticky;top:0;z-index:1;margin:0;padding:.3rem .6rem;background:var(--panel)}
.line{display:grid;grid-template-columns:5ch 5ch minmax(0,1fr);scroll-margin-top:2.5rem}
.line::before{color:var(--soft);text-align:right;content:attr(data-line)}
.line code{font:inherit;white-space:pre-wrap}
.line span{text-align:center}
.line a{display:inline-block;min-width:3ch;border-radius:4px;background:var(--link);color:var(--page);text-decoration:none;scroll-margin:2.5rem 0 8rem}
.line:target,.line:has(:target){outline:2px solid var(--link);outline-offset:-2px}
.given code{color:var(--soft);font-style:italic}
.odd code{text-decoration:underline dotted var(--bad)}
.gap{margin:0;color:var(--soft);text-align:center}
${HUES.map((hue, at) => `.c${at}{background:hsl(${hue} 85% 55%/.2);print-color-adjust:exact}`).join('\n')}
@media print{.pane{max-height:none;font-size:7pt}.pane h4{position:static}}
`;

export const PAIR_STYLE_SOURCE: string = styleSource(SHARED_STYLE + STYLE);

export function pairPage({ title, a, b, pair, likeness, spread, given }: PairPage): string {
  const laidOut = layOutPair(a.files, b.files, likeness, given);
  const { passages, passagesLeftOut, oddities } = laidOut;
  const heads = html`<th>${partyHtml(a)}</th><th>${partyHtml(b)}</th>`;
  const places = (both: Record<Side, Lines>) =>
    (['a', 'b'] as const).map((side) => html`<td>${linkTo(laidOut, side, both[side])}</td>`);
  const oddityRows = oddities.map(
    (oddity) =>
      html`<tr><td>${ODDITIES[oddity.kind]} <code>${oddity.text}</code></td>${places(oddity)}</tr>\n`,
  );
  const passageRows = passages.map(
    (passage, at) => html`<tr><td class="number ${colourOf(at + 1)}">${at + 1}</td>${places(passage)}</tr>\n`,
  );
  return similarityPage(
    `${nameAndId(a.name, a.id)} and ${nameAndId(b.name, b.id)}: ${title}`,
    html`<h1>${partyHtml(a)} and ${partyHtml(b)}</h1>
<p class="soft"><bdi>${title}</bdi></p>
<p class="caution">${standingOf(pair)}${CAUTION}</p>
<div class="columns">
<section><h2>Where the pair stands</h2>
${spreadHtml(spread, pair.score)}</section>
<section><h2>What corroborates it</h2>
${
  oddities.length > 0
    ? html`<p>${ABOUT_ODDITIES}</p><table><thead><tr><th>What</th>${heads}</tr></thead><tbody>${oddityRows}</tbody></table>`
    : html`<p>${NO_ODDITIES}</p>`
}</section>
</div>
<h2>Side by side</h2>
<p class="soft">A coloured passage has the same shape in both, whatever its names and layout. Its number is a link to the other side. ${given.size > 0 && 'Grey lines in italics are also in the starter. '}Dotted lines hold what corroborates.</p>
<div class="sides">
<section><h3>${partyHtml(a)}</h3>${pane(laidOut.a, 'a')}</section>
<section><h3>${partyHtml(b)}</h3>${pane(laidOut.b, 'b')}</section>
</div>
<h2>Matching passages (${passages.length + passagesLeftOut})</h2>
${
  passages.length > 0
    ? html`<p class="soft">Longest first${passagesLeftOut > 0 && `, without the shortest ${passagesLeftOut}`}.</p><table><thead><tr><th>Passage</th>${heads}</tr></thead><tbody>${passageRows}</tbody></table>`
    : html`<p>No passage is long enough to show.</p>`
}
`,
    STYLE,
  );
}

function standingOf({ lead, state }: PairPage['pair']): Html | undefined {
  if (!lead) return html`<strong>This pair is not a lead.</strong> `;
  return state === 'dismissed' ? html`<strong>Staff have dismissed this lead.</strong> ` : undefined;
}

function pane({ files, filesLeftOut }: Listing, side: Side): Html {
  const gap = (amount: string) => html`<p class="gap">${linesLeftOut(amount)}</p>\n`;
  const listed = files.map(
    ({ path, lines }, file) =>
      html`<div><h4><bdi>${path}</bdi></h4>\n${lines.map((line) => (typeof line === 'number' ? gap(count(line, 'line')) : lineHtml(line, side, file)))}</div>`,
  );
  return html`<div class="pane" tabindex="0" role="group" aria-label="The ${side === 'a' ? 'first' : 'second'} work">${listed}${filesLeftOut > 0 && gap(count(filesLeftOut, 'file'))}</div>`;
}

function lineHtml(
  { number, text, passage, starts = [], isGiven, isOdd }: ListedLine,
  side: Side,
  file: number,
): Html {
  const other = side === 'a' ? 'b' : 'a';
  const looks = ['line', passage && colourOf(passage), isGiven && 'given', isOdd && 'odd'].filter(Boolean);
  const links = starts.map(
    (start) =>
      html`<a id="${side}-passage-${start}" href="#${other}-passage-${start}" aria-label="Passage ${start}: go to the other work">${start}</a>`,
  );
  return html`<div class="${looks.join(' ')}" id="${side}-${file}-${number}" data-line="${number}"><span>${links}</span><code>${text}</code></div>\n`;
}

function linkTo(laidOut: SideBySide, side: Side, lines: Lines): Html {
  const file = laidOut[side].files.findIndex(({ path }) => path === lines.file);
  return html`<a href="#${side}-${file}-${lines.from}"><bdi>${linesText(lines)}</bdi></a>`;
}

function colourOf(passage: number): string {
  return `c${(passage - 1) % HUES.length}`;
}
