import { html } from 'hono/html';
import { expect, test } from 'vitest';
import { htmlPage } from '../../grader/support/html.ts';

const HOSTILE = '</title><script>';

test('a page escapes its title and its values', () => {
  const page = htmlPage({ title: HOSTILE, body: html`<p>${HOSTILE}</p>` });
  expect(page.split('&lt;/title&gt;&lt;script&gt;')).toHaveLength(3);
  expect(page).not.toContain('<script>');
});

test('a page may load nothing, unless it is trusted', () => {
  const page = { title: 'Lab', body: html`<p>Text</p>` };
  expect(htmlPage(page)).toContain("default-src 'none'");
  expect(htmlPage({ ...page, isTrusted: true })).not.toContain('Content-Security-Policy');
});
