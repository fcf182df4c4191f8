import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { renderStaffPage } from '../../grader/review/page.ts';
import { makeFolder } from '../helpers/assignment.ts';
import { rubric, summarise, work } from './review-class.ts';

const HOSTILE = '</title></pre><img src=x.png><script>alert(1)</script>|![a](x.png)';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
  .find(existsSync);

test('the review pages work in Chromium, and keep to themselves', async ({ skip }) => {
  skip(!executablePath && !process.env.RUBRICON_REQUIRE_BROWSER, 'there is no chromium on PATH');
  expect(executablePath, 'chromium must be on PATH').toBeDefined();

  const failure = { message: HOSTILE, output: HOSTILE, location: { file: `${HOSTILE}.ts`, line: 2 } };
  const result = {
    ...work({ 0: { outcome: 'crash', failure } }),
    flags: [HOSTILE],
    student: { id: HOSTILE, name: HOSTILE },
  };
  const files = new Map([
    [`${HOSTILE}.ts`, `first\n${HOSTILE}\n`],
    ['answers.md', HOSTILE],
  ]);
  const folder = 'zoë (#1) 100%';
  const out = makeFolder({
    'summary.html': summarise([{ result, folder, ...result.student }]).html,
    [`staff/${folder}.html`]: renderStaffPage(result, files, rubric),
  });
  const [summary, staff] = ['summary.html', `staff/${folder}.html`].map(
    (path) => pathToFileURL(join(out, path)).href,
  );

  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 375, height: 700 } });
  const requests = [];
  const complaints = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => complaints.push(message.text()));

  const checkPage = async () => {
    expect(await page.locator('main').innerText()).toContain(HOSTILE);
    expect(await page.locator('img, script').count()).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
    const backgrounds = [];
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      backgrounds.push(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    }
    expect(backgrounds[0]).not.toBe(backgrounds[1]);
  };

  await page.goto(summary);
  await checkPage();
  expect(await page.getByRole('img', { name: 'Distribution of marks' }).isVisible()).toBe(true);
  await page.getByRole('link', { name: HOSTILE }).last().click();
  await page.waitForURL(/staff/);
  await checkPage();
  expect(await page.locator('h1').innerText()).toBe(HOSTILE);
  await page.getByRole('link', { name: '.ts:2' }).click();
  expect(await page.locator(':target').textContent()).toBe(`${HOSTILE}\n`);

  expect(requests.map(decodeURIComponent)).toEqual([summary, staff].map(decodeURIComponent));
  expect(complaints).toEqual([]);
});
