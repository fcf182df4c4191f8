// The class's page: what a person should read, and what was not judged.
import { html } from 'hono/html';
import type { Lead } from '../../model/leads.ts';
import type { Comparison, Pair } from '../../model/similarity.ts';
import type { Html } from '../../support/html.ts';
import { count } from '../../support/words.ts';
import { type Party, partyHtml, similarityPage, spreadHtml } from './parts.ts';
import { ABOUT_GROUPS, ABOUT_TOO_SHORT, CAUTION, dismissalText, scoreText } from './words.ts';

export interface ClassPage {
  title: string;
  /** Every work that was compared. */
  parties: Party[];
  comparison: Comparison;
  /** From `listLeads`. */
  leads: Lead[];
  /** The address of a pair's page, if it has one. */
  linkTo?(pair: Pair): string | undefined;
  /** What could not be read, for example. */
  notices?: string[];
}

const MOST_NEAREST = 20;

export function classPage({ title, parties, comparison, leads, linkTo, notices = [] }: ClassPage): string {
  const { groups, tooShort, spread } = comparison;
  const byId = new Map(parties.map((party) => [party.id, party]));
  const who = (id: string) => partyHtml(byId.get(id) ?? { id });
  const names = (ids: string[]) => html`<p>${ids.map((id, at) => html`${at > 0 && ', '}${who(id)}`)}</p>\n`;
  const outside = parties.filter(({ isOutside }) => isOutside).map(({ id }) => id);
  const open = leads.filter(({ state }) => state !== 'dismissed');
  const dismissed = leads.filter(({ state }) => state === 'dismissed');
  const nearest = comparison.pairs.slice(0, MOST_NEAREST).filter((pair) => !pair.lead && linkTo?.(pair));

  const table = (rows: (Pair & Partial<Lead>)[]) => {
    const hasNotes = rows.some(({ dismissal }) => dismissal);
    const row = (lead: (typeof rows)[number]) => {
      const link = linkTo?.(lead);
      return html`<tr><td class="number">${scoreText(lead.score)}</td><td>${who(lead.a)}</td><td>${who(lead.b)}</td><td>${link && html`<a href="${link}">Side by side</a>`}</td>${hasNotes && html`<td>${dismissalText(lead)}</td>`}</tr>\n`;
    };
    return html`<table><thead><tr><th class="number">Score</th><th>One work</th><th>The other</th><th>Read</th>${hasNotes && html`<th>Note</th>`}</tr></thead>\n<tbody>${rows.map(row)}</tbody></table>\n${linkTo && !rows.every(linkTo) && html`<p class="soft">For a pair with no page, run <code>rubricon similar --pair</code> with its two ids and this folder as <code>--out</code>.</p>\n`}`;
  };
  const section = (heading: string, size: number, body: Html) =>
    size > 0 && html`<h2>${heading} (${size})</h2>\n${body}`;

  return similarityPage(
    `Similar work: ${title}`,
    html`<h1>Similar work: <bdi>${title}</bdi></h1>
<p class="soft">For staff only. ${count(parties.length - outside.length, 'submission')} compared${outside.length > 0 && `, with ${count(outside.length, 'outside source')}`}.</p>
<p class="caution">${CAUTION}</p>
<h2>Leads (${open.length})</h2>
${open.length > 0 ? table(open) : html`<p>There is no lead to read.</p>\n`}${[
  section(
    'Groups',
    groups.length,
    html`<p class="soft">${ABOUT_GROUPS}</p>\n${groups.map((group) => html`<h3>${count(group.length, 'work')}</h3>${names(group)}`)}`,
  ),
  section(
    'Too little code to judge',
    tooShort.length,
    html`<p class="soft">${ABOUT_TOO_SHORT}</p>\n${names(tooShort)}`,
  ),
  section('Notices', notices.length, html`<ul>${notices.map((notice) => html`<li>${notice}</li>`)}</ul>\n`),
  html`<h2>The class’s spread</h2>\n${spreadHtml(spread)}`,
  section(
    'Most alike, but no lead',
    nearest.length,
    html`<p class="soft">These show what the top of the spread looks like. Some pair always comes first.</p>\n${table(nearest)}`,
  ),
  section('Dismissed leads', dismissed.length, table(dismissed)),
  section(
    'Outside sources',
    outside.length,
    html`<p class="soft">These are not from this class, and are not compared with each other.</p>\n${names(outside)}`,
  ),
]}`,
  );
}
