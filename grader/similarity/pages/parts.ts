// What the class's page and a pair's page share.
import { html } from 'hono/html';
import { showControls } from '../../report/escape.ts';
import { type Html, htmlPage } from '../../support/html.ts';
import { count, nameAndId } from '../../support/words.ts';
import { bandOf, bandText, barHeights, OUTSIDE, scoreText, spreadText } from './words.ts';

/** Whose a work is. */
export interface Party {
  id: string;
  name?: string;
  isOutside?: true;
}

export const STYLE: string = `
.soft{color:var(--soft)}
.caution{padding:.6rem .8rem;border-left:4px solid var(--link);background:var(--panel)}
.number{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}
.label{padding:0 .4rem;border-radius:4px;background:var(--mark);font-size:.8rem;font-weight:400;white-space:nowrap}
td code{overflow-wrap:anywhere}
svg{max-width:40rem;overflow:visible;font-size:13px}
svg text{fill:var(--soft)}
svg rect{fill:var(--link)}
svg line{stroke:var(--soft)}
svg .here{fill:var(--bad);font-weight:600}
svg line.here{stroke:var(--bad);stroke-width:2}
`;
const BARS_TOP = 22;
const BARS_HEIGHT = 70;

/** Invisible characters are spelled out, since they could hide or reorder a student's code. */
export function similarityPage(title: string, body: Html, style = ''): string {
  return showControls(htmlPage({ title, body, language: 'en', style: STYLE + style }));
}

export function partyHtml({ id, name, isOutside }: Party): Html {
  return html`<bdi>${nameAndId(name, id)}</bdi>${isOutside && html` <span class="label">${OUTSIDE}</span>`}`;
}

export function spreadHtml(spread: number[], score?: number): Html {
  const words = html`<p>${spreadText(spread, score)}</p>\n`;
  if (!spread.some(Boolean)) return words;
  const base = BARS_TOP + BARS_HEIGHT;
  const percent = (bands: number) => `${((100 * bands) / spread.length).toFixed(1)}%`;
  const bars = barHeights(spread).map((share, band) => {
    const height = Math.ceil(share * BARS_HEIGHT);
    return (
      height > 0 &&
      html`<rect x="${percent(band)}" y="${base - height}" width="${percent(0.9)}" height="${height}"><title>${bandText(band, spread)}: ${count(spread[band] ?? 0, 'pair')}</title></rect>`
    );
  });
  const marker = (at: number) => {
    const x = percent(bandOf(at, spread) + 0.45);
    return html`<line class="here" x1="${x}" x2="${x}" y1="16" y2="${base}"/><text class="here" x="${x}" y="12" text-anchor="${at < 0.5 ? 'start' : 'end'}">This pair, ${scoreText(at)}</text>`;
  };
  return html`${words}<svg role="img" aria-label="Pairs by score" width="100%" height="${base + 20}">${bars}<line x2="100%" y1="${base}" y2="${base}"/>
<text y="${base + 16}">0</text><text x="50%" y="${base + 16}" text-anchor="middle">pairs by score (heights are logarithmic)</text><text x="100%" y="${base + 16}" text-anchor="end">1</text>${score !== undefined && marker(score)}</svg>\n`;
}
