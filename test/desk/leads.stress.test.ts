import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { makeAssignment, makeFolder, rubricon } from '../helpers/assignment.ts';
import { executablePath, startDesk } from './client.ts';

const HOSTILE = '</code></div><img src=x.png><script>alert(1)</script>';
const DOUBLE = 'export function double(n) {\n  return n * 2;\n}\n';
const SUITE = `import { expect, test } from 'vitest';
import { double } from './solution/double.js';
test('doubles 3', { tags: ['works'] }, () => expect(double(3)).toBe(6));`;
const TALLY = `export function tally(words, least) {
  // ${HOSTILE} \u202e
  const counts = new Map();
  for (const word of words) {
    const key = word.trim().toLowerCase();
    if (key.length < least || /^\\d+$/.test(key)) continue;
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const ranked = [...counts].sort((x, y) => y[1] - x[1] || x[0].localeCompare(y[0]));
  return ranked.slice(0, 10).map(([word, times]) => ({ word, times, share: times / words.length }));
}
`;
const WRAP = `export function wrap(text, width) {
  const lines = [''];
  let rest = text.split(' ');
  while (rest.length > 0) {
    const last = lines.length - 1;
    if (lines[last].length + rest[0].length >= width && lines[last] !== '') lines.push('');
    else {
      lines[last] += (lines[last] ? ' ' : '') + rest[0];
      rest = rest.slice(1);
    }
  }
  return lines.join('\\n');
}
`;

// The tests are one sitting at the desk, in order.
describe.skipIf(!executablePath && !process.env.RUBRICON_REQUIRE_BROWSER)('leads at the desk', () => {
  const out = join(makeFolder(), 'week');
  const submissions = makeFolder({
    'hopper/double.js': DOUBLE,
    'lovelace/double.js': `// by lovelace\n${DOUBLE}${TALLY}${WRAP}`,
    'kay/double.js': `${WRAP}${'\n'.repeat(80)}${TALLY.replaceAll('counts', 'seen')}${DOUBLE}`,
  });
  const rubric = makeAssignment(
    { 'solution/double.js': DOUBLE, 'double.test.ts': SUITE },
    { files: ['*.js'], criteria: [{ id: 'works', title: 'It works', points: 10 }] },
  );
  const complaints = [];
  let desk: Awaited<ReturnType<typeof startDesk>>;
  let browser: Awaited<ReturnType<typeof chromium.launch>>;
  let page: Awaited<ReturnType<typeof browser.newPage>>;

  const read = (name) => readFileSync(join(out, name), 'utf8');
  const shows = (text) =>
    expect.poll(() => page.locator('main').innerText(), { timeout: 15_000 }).toContain(text);
  async function grade() {
    const batch = await rubricon(['batch', rubric, submissions, '--out', out]);
    expect(batch.exitCode, batch.stderr).toBe(0);
  }
  async function dismiss(note) {
    await page.locator('.code').first().waitFor();
    await page.keyboard.press('x');
    await page.getByRole('dialog').getByRole('textbox').fill(note);
    await page.keyboard.press('Control+Enter');
    await shows('Dismissed by Robin');
  }
  async function save() {
    const path = join(makeFolder(), 'pair.html');
    const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('s')]);
    await download.saveAs(path);
    return path;
  }
  async function newPage(address) {
    const opened = await browser.newPage();
    opened.setDefaultTimeout(15_000);
    opened.on('pageerror', (error) => complaints.push(error.message));
    opened.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
    await opened.goto(address);
    return opened;
  }

  beforeAll(async () => {
    await grade();
    desk = await startDesk(['desk', out, '--marker', 'Robin']);
    browser = await chromium.launch({ executablePath });
    page = await newPage(desk.address);
  });
  afterAll(async () => {
    await browser?.close();
    await desk?.kill();
  });

  test('a lead is reached from the class list, and its passages are lined up by keyboard', async () => {
    await shows('1 lead');
    await page.getByRole('link', { name: 'lovelace' }).click();
    await page.getByRole('link', { name: 'Lead: alike with kay' }).click();
    await shows(`${HOSTILE} \\u202e`);
    const linedUp = (text) => page.locator('.current', { hasText: text }).count();
    expect([await linedUp('return ranked'), await linedUp('return lines')]).toEqual([2, 0]);
    await page.keyboard.press('j');
    await expect.poll(() => linedUp('return lines')).toBe(2);
    expect(await linedUp('return ranked')).toBe(0);
  });

  test('the saved page stands alone, and its links lead across and back', async () => {
    const path = await save();
    expect(readFileSync(path, 'utf8')).not.toContain('hopper');
    const saved = await newPage(pathToFileURL(path).href);
    expect(await saved.locator('.sides').innerText()).toContain(HOSTILE);
    await saved.locator('#a-passage-1').focus();
    for (const side of ['b', 'a']) {
      await saved.keyboard.press('Enter');
      await saved.locator(`#${side}-passage-1:focus`).waitFor();
    }
    await saved.close();
  });

  test('hidden names stay hidden, on each screen and in the saved page', async () => {
    await page.getByLabel('Hide names').check();
    await shows('by Student');
    const texts = [await page.content(), page.url(), readFileSync(await save(), 'utf8')];
    await page.keyboard.press('w');
    await shows('Too little code to judge');
    for (const text of [...texts, await page.content()]) expect(text).not.toMatch(/lovelace|hopper|\bkay\b/);
    await page.getByLabel('Hide names').uncheck();
  });

  test('a dismissal lasts until it is taken back or the work changes, and changes no mark', async () => {
    const grades = read('grades.csv');
    await page.getByRole('link', { name: 'kay and lovelace' }).click();
    await dismiss('From the lecture.');
    expect(read('similarity.html')).toContain('From the lecture.');
    await page.keyboard.press('u');
    await page.getByText('Undo is for marks').waitFor();
    await page.keyboard.press('x');
    await page.getByRole('button', { name: /^Dismiss/ }).waitFor();
    await dismiss('From the book.');
    await grade();
    expect(read('grades.csv')).toBe(grades);
    await page.reload();
    await shows('From the book.');
    appendFileSync(join(submissions, 'kay/double.js'), '// More.\n');
    await grade();
    await page.reload();
    await shows('Open again, because the work has changed');
    expect(complaints).toEqual([]);
  });

  test('a request needs the token, a lead and a note', async () => {
    const [{ key }] = (await desk.get('class')).similar.leads;
    for (const path of [key, `${key}/page`])
      expect((await desk.get(`leads/${path}`, { headers: {} })).status).toBe(401);
    expect((await desk.get('leads/none')).status).toBe(404);
    const blank = JSON.stringify({ marker: 'Robin', note: ' ', digests: ['1', '2'] });
    expect((await desk.post(`leads/${key}`, blank)).status).toBe(400);
  });

  test('a damaged file of dismissals is named, and hides neither the class nor a lead', async () => {
    appendFileSync(join(out, 'dismissed-leads.json'), '}');
    const { students, similar } = await desk.get('class');
    expect(students).toHaveLength(3);
    expect(similar.leads).toMatchObject([{ state: 'open' }]);
    expect(similar.notices[0]).toContain('dismissed-leads.json');
  });
});
