import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import MarkdownIt from 'markdown-it';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { withIncludes } from '../../grader/authoring/includes.ts';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';

const PAGES = ['README.md', 'docs/**/*.md', 'starter/*/*.md', 'templates/*/starter/*.md'];

test('every relative link in the manual and the handouts leads somewhere', () => {
  const links = globSync(PAGES, { cwd: PACKAGE_ROOT }).flatMap((page) =>
    linksIn(join(PACKAGE_ROOT, page)).map((link) => ({ page, link })),
  );
  expect(links).toContainEqual({ page: 'README.md', link: 'docs/guide/instructor.md' });
  expect(links.filter(({ page, link }) => !leadsSomewhere(join(PACKAGE_ROOT, page), link))).toEqual([]);
});

test('every source file and folder that the internals pages name exists', () => {
  const paths = globSync('docs/internals/*.md', { cwd: PACKAGE_ROOT })
    .flatMap((page) => parse(join(PACKAGE_ROOT, page)))
    .flatMap((token) => token.children ?? [])
    .filter(({ type, content }) => type === 'code_inline' && /^(grader|test)\/[\w./-]*$/.test(content))
    .map(({ content }) => content);
  expect(paths).toContain('grader/grade/grade.ts');
  expect(paths.filter((path) => !existsSync(join(PACKAGE_ROOT, path)))).toEqual([]);
});

function linksIn(page) {
  return parse(page)
    .flatMap((token) => token.children ?? [])
    .map((token) => token.attrGet('href') ?? token.attrGet('src'))
    .filter((link) => link !== null && !/^[a-z]+:/i.test(link));
}

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split('#').map(decodeURIComponent);
  const target = path ? resolve(dirname(page), path) : page;
  return existsSync(target) && (!anchor || anchorsIn(target).includes(anchor));
}

/** The headings' anchors, as GitHub spells them. */
function anchorsIn(page) {
  return parse(page)
    .filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open')
    .map((heading) => heading.children.map((part) => part.content).join(''))
    .map((title) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );
}

function parse(page) {
  return new MarkdownIt().parse(withIncludes(page, readFileSync(page)).toString(), {});
}
