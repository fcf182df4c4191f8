import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { makeAssignment, makeFolder, rubricon } from '../helpers/assignment.ts';
import { executablePath } from './client.ts';

const HOSTILE = '</code></pre><img src=x.png><script>alert(1)</script>';
const RIGHT = 'export function double(n) {\n  return n * 2;\n}\n';
const WRONG = `export function double(n) {\n  return n + 2;\n}\n/* ${HOSTILE}\n   by lovelace */\n`;
const SUITE = `import { expect, test } from 'vitest';
import { double } from './solution/double.js';
test('doubles 3', { tags: ['works'] }, () => expect(double(3)).toBe(6));`;

// The tests are one sitting at the desk, in order.
describe.skipIf(!executablePath && !process.env.RUBRICON_REQUIRE_BROWSER)('the desk in Chromium', () => {
  const out = join(makeFolder(), 'week');
  const complaints = [];
  let server: ReturnType<typeof rubricon>;
  let browser: Awaited<ReturnType<typeof chromium.launch>>;
  let page: Awaited<ReturnType<typeof sitDown>>;
  let address: string;

  async function sitDown(marker) {
    const page = await browser.newPage();
    page.setDefaultTimeout(15_000);
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on(
      'console',
      (message) => /Security Policy/.test(message.text()) && complaints.push(message.text()),
    );
    await page.goto(address);
    await page.getByLabel('Who is marking?').fill(marker);
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'The class' }).waitFor();
    return page;
  }
  const shows = (locator, text) =>
    expect.poll(() => locator.innerText(), { timeout: 15_000 }).toContain(text);
  const totalIs = (total, on = page) =>
    on.locator('.total').getByText(String(total), { exact: true }).waitFor();
  const button = (name, on = page) => on.getByRole('button', { name });
  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }
  async function answer(fields, on = page) {
    for (const [label, text] of Object.entries(fields))
      await on.getByRole('dialog').getByLabel(label).fill(text);
    await on.keyboard.press('Control+Enter');
  }
  async function open(name, on = page) {
    await on.getByRole('link', { name: 'Class', exact: true }).click();
    await on.getByRole('link', { name }).click();
    await on.locator('.code').waitFor();
  }
  async function score(points, on = page) {
    await on.keyboard.press('s');
    await on.keyboard.type(points);
    await on.keyboard.press('Enter');
  }

  beforeAll(async () => {
    const rubric = makeAssignment(
      { 'solution/double.js': RIGHT, 'double.test.ts': SUITE },
      {
        files: ['*.js', '*.md'],
        criteria: [
          { id: 'works', title: 'It works', points: 10 },
          { id: 'style', title: 'Style', points: 6, kind: 'manual' },
        ],
      },
    );
    const submissions = makeFolder({
      'hopper/double.js': RIGHT,
      'lovelace/double.js': WRONG,
      'lovelace/why.md': `# Why\n\n${HOSTILE}\n`,
      'turing/double.js': WRONG,
    });
    const batch = await rubricon(['batch', rubric, submissions, '--out', out]);
    expect(batch.exitCode, batch.stderr).toBe(0);
    server = rubricon(['desk', out, '--port', '0']);
    address = /http:\S+/.exec(String((await once(server.stdout, 'data'))[0]))[0];
    browser = await chromium.launch({ executablePath });
    page = await sitDown('ana');
  });
  afterAll(async () => {
    await browser?.close();
    server?.kill();
    await server;
  });

  test('a student is found, marked and commented on by keyboard', async () => {
    await press('/');
    await page.keyboard.type('love');
    await shows(page.locator('main'), 'Showing 1 of 1');
    await press('Enter');
    await shows(page.locator('.code'), HOSTILE);
    await press('j', 'j', 'J', 'c');
    await answer({ 'Comment for the student': 'This adds.' });
    await shows(page.locator('.code .note'), 'This adds.');
    await press('Escape', 'i');
    await answer({ 'Words for the student': 'Unclear names', Points: '-2' });
    await button(/Unclear names/).waitFor();
    await press('1');
    await totalIs(4);
    await press('u');
    await totalIs(0);
    await press('1', '1', '1', 'a');
    await answer({ Points: '1', Why: 'Repaired' });
    await totalIs(5);
    expect(await page.getByText('Markers disagree').count()).toBe(0);
    await button('Edit item 1').click();
    await answer({ Points: '-3' });
    await totalIs(4);
  });

  test('a written answer and the preview keep student text as text, and can hide names', async () => {
    await press(']');
    await shows(page.locator('.answer'), HOSTILE);
    await press('[');
    await page.getByLabel('Hide names').check();
    await press('p');
    const preview = page.frameLocator('iframe').locator('body');
    for (const text of ['This adds.', 'return n + 2;', 'Unclear names', 'Repaired'])
      await shows(preview, text);
    expect((await preview.innerText()) + (await page.locator('body').innerText())).not.toContain('lovelace');
    expect(await page.locator('#desk img, #desk script').count()).toBe(0);
    await press('Escape');
    await page.getByLabel('Hide names').uncheck();
  });

  test('a score out of range is refused, and a failed save waits to be retried', async () => {
    await press('g');
    await page.getByLabel('Search students').fill('');
    await press('Escape', 'n');
    await shows(page.locator('.code'), 'n * 2');
    await score('7');
    await shows(page.getByRole('alert'), 'from 0 to 6');
    await page.route('**/api/changes', (route) => route.abort(), { times: 1 });
    await score('5');
    await shows(page.locator('.banner'), 'Not saved: hopper · Style: 5');
    await button('Retry').click();
    await totalIs(15);
  });

  test('replacing a mark takes a reason, and a disagreement is settled', async () => {
    const other = await sitDown('ben');
    await open('hopper', other);
    await score('6', other);
    await answer({ Reason: 'Regrade' }, other);
    await totalIs(16, other);
    // Ana has not seen Ben's mark.
    await score('4');
    await button('Keep ben’s').click();
    await answer({ Reason: 'Ben is right' });
    await page.getByText('Markers disagree').waitFor({ state: 'detached' });
    await totalIs(16);
    await button(/^History/).click();
    await shows(page.locator('.panel'), 'Ben is right');
    await other.close();
  });

  test('the work is divided', async () => {
    await press('g');
    await button('Divide the work').click();
    await page.getByLabel('Markers').fill('ben, ana');
    await button(/^Divide$/).click();
    await page.getByLabel('Only mine').check();
    await shows(page.locator('main'), 'Showing 1 of 1');
    await page.getByLabel('Only mine').uncheck();
  });

  test('a cause gets one comment, a test is credited, and all is published', async () => {
    await press('b');
    await button('Comment for all').click();
    await answer({ 'Comment for the student': 'Multiply.' });
    await shows(page.locator('.cause .note'), 'Multiply.');
    await open('turing');
    await press('p');
    await shows(page.frameLocator('iframe').locator('body'), 'Multiply.');
    await press('Escape', 'b');
    await button(/^Credit or drop/).click();
    await answer({ Reason: 'Unclear handout' });
    await page.getByText('Credited', { exact: true }).waitFor();
    await press('P');
    await button('Publish now').click();
    await page.getByRole('heading', { name: 'Published' }).waitFor();
    expect(readFileSync(join(out, 'grades.csv'), 'utf8')).toMatch(/^lovelace,.*\b14\b/m);
    expect(complaints).toEqual([]);
  });

  test('a class of 3,000 is listed a page at a time, and searched whole', async () => {
    await page.route('**/api/class', async (route) => {
      const view = await (await route.fetch()).json();
      const students = Array.from({ length: 3000 }, (_, n) => ({
        ...view.students[0],
        id: `s${n}`,
        name: `Zoë ${n}`,
      }));
      await route.fulfill({ json: { ...view, students } });
    });
    await press('g');
    await page.reload();
    await shows(page.locator('main'), 'Showing 100 of 3000');
    await page.getByLabel('Search students').fill('zoe 2999');
    await shows(page.locator('tbody'), 'Zoë 2999');
  });
});
