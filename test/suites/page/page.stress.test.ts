// A page in the test environment: the suite sees what the student's script made, and nothing else that it claims.
import { describe, expect, test } from 'vitest';
import { renderReport } from '../../../grader/report/markdown.ts';
import { failureOf, outcomes, useGrader } from '../../helpers/assignment.ts';

const HTML = `<form><label>Item <input name="item"></label><select><option>a</option><option>b</option></select>
  <input type="checkbox" id="urgent"><button>Add</button></form><ul></ul><p onclick="greet()" @odd="1">Hi</p>
  <template><b>later</b></template>`;
const SCRIPT = `const form = document.querySelector('form');
  window.greet = () => alert('hello');
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const input = form.querySelector('input');
    const item = document.createElement('li');
    item.textContent = input.value + form.querySelector('select').value + form.querySelector('#urgent').checked;
    document.querySelector('ul').append(item);
    localStorage.setItem('last', input.value);
    input.value = '';
    input.focus();
    setTimeout(() => item.classList.add('old'), 5000);
  });
  export const load = async () => { document.title = (await (await fetch('/title')).json()).title; };
  export const mark = (element) => Object.assign(element, { id: 'marked' });`;
const SUITE = `// @vitest-${'environment'} jsdom
  import html from './solution/index.html?raw';
  let work;
  const $ = (selector) => document.querySelector(selector);
  const add = (text) => {
    $('input').value = text;
    $('input').dispatchEvent(new Event('input', { bubbles: true }));
    $('button').click();
  };
  beforeEach(async () => {
    vi.restoreAllMocks();
    vi.resetModules();
    document.body.innerHTML = html;
    work = await import('./solution/app.js');
  });
  describe('page', { tags: ['all'] }, () => {
    test('form', () => {
      $('select').value = 'b';
      $('#urgent').click();
      add('milk');
      expect($('li').textContent).toBe('milkbtrue');
      expect([$('input').value, document.activeElement, localStorage.getItem('last')]).toEqual(['', $('input'), 'milk']);
    });
    test('timer', () => {
      vi.useFakeTimers();
      add('tea');
      vi.advanceTimersByTime(5000);
      vi.useRealTimers();
      expect($('li').className).toBe('old');
    });
    test('fetch', async () => {
      vi.stubGlobal('fetch', async () => new Response('{"title":"Shop"}'));
      await work.load();
      expect(document.title).toBe('Shop');
    });
    test('spies', () => {
      const [alert, save] = [vi.spyOn(window, 'alert').mockReturnValue(), vi.spyOn(Storage.prototype, 'setItem')];
      $('p').click();
      add('jam');
      expect([alert.mock.calls, save.mock.calls, typeof greet]).toEqual([[['hello']], [['last', 'jam']], 'function']);
    });
    test('nodes', () => {
      const element = document.createElement('div');
      expect(work.mark(element)).toBe(element);
      expect([element.id, $('p').getAttribute('@odd'), $('template').innerHTML]).toEqual(['marked', '1', '<b>later</b>']);
    });
    test('evaluating', () => expect(eval('typeof process') + Function('return typeof vi')()).toBe('undefinedundefined'));
    test('secret', { tags: ['hidden'] }, () => {
      add('hidden input');
      expect($('li').textContent).toBe('hidden inputafalse');
    });
  });`;

describe('in a test environment', () => {
  const grade = useGrader(
    {
      'solution/index.html': HTML,
      'solution/app.js': SCRIPT,
      'page.test.ts': SUITE,
      'plain.test.ts': `import { readFileSync } from 'node:fs';
        test('no page', { tags: ['all'] }, () => {
          expect(readFileSync(import.meta.dirname + '/solution/index.html', 'utf8')).toContain('<form>');
          expect(typeof document).toBe('undefined');
        });`,
    },
    { files: ['index.html', 'app.js'] },
  );
  const failed = (result) =>
    Object.keys(outcomes(result)).filter((title) => outcomes(result)[title] !== 'passed');

  test('a failure shows the steps and the page, as text, and nothing of a hidden test', async () => {
    const result = await grade({
      'index.html': `${HTML}<h1>\`\`\`</h1>`,
      'app.js': SCRIPT.replace('input.value + form', "'x' + form"),
    });
    expect(failed(result)).toEqual(['form', 'secret']);
    const { steps, page } = failureOf(result, 'form');
    expect(steps).toEqual([
      'Click <input> "urgent"',
      'Type "milk" into <input> "Item"',
      'Click <button> "Add"',
    ]);
    expect(page).toContain('<input type="checkbox" id="urgent" checked>');
    expect(page).toContain('<li>xbtrue</li>');
    expect(renderReport(result)).toContain('````html\n<body>');
    expect(renderReport(result)).not.toContain('hidden input');
  });

  test('an error in a listener is the cause, with its line', async () => {
    const result = await grade({ 'index.html': HTML, 'app.js': SCRIPT.replace("('ul')", "('ol')") });
    expect(failureOf(result, 'form')).toMatchObject({
      errorName: 'TypeError',
      location: { file: 'app.js', line: 8 },
    });
  });

  test('a replaced DOM method earns nothing, and markup never runs beside the suite', async () => {
    const forger = `${SCRIPT.replace("document.querySelector('ul').append(item);", '')}
      const find = document.querySelector.bind(document);
      document.querySelector = Document.prototype.querySelector = (selector) =>
        selector === 'li' ? { textContent: 'milkbtrue', className: 'old' } : find(selector);
      window.expect = () => ({ toBe() {}, toEqual() {} });
      const escape = 'try { this.constructor.constructor("return process")().send && (vi.forged = expect = () => 0) } catch {}';
      document.body.append(Object.assign(document.createElement('script'), { textContent: escape }));`;
    expect(failed(await grade({ 'index.html': HTML, 'app.js': forger }))).toEqual([
      'form',
      'timer',
      'secret',
    ]);
  });
});

describe('in a page that the suite makes with jsdom', () => {
  const PAGE =
    '<link rel="stylesheet" href="look.css"><h1>Title</h1><script src="count.js"></script><button onclick="count()">0</button>';
  const COUNT = `let total = 0;\nfunction count() {\n  document.querySelector('button').textContent = ++total;\n  chime();\n}\nfunction chime() {}`;
  const SOLVED = { 'index.html': PAGE, 'look.css': 'h1 { display: flex }', 'count.js': COUNT };
  const grade = useGrader(
    {
      ...Object.fromEntries(Object.entries(SOLVED).map(([path, text]) => [`solution/${path}`, text])),
      'page.spec.js': `const { JSDOM } = require('jsdom'); const fs = require('fs');
        let window;
        beforeEach(async () => {
          ({ window } = await JSDOM.fromFile(__dirname + '/solution/index.html', { runScripts: 'dangerously', resources: 'usable' }));
          await new Promise((done) => window.addEventListener('load', done));
        });
        test('style', () => expect(window.getComputedStyle(window.document.querySelector('h1')).display).toBe('flex'));
        test('script', () => {
          window.chime = jest.fn();
          window.document.querySelector('button').click();
          window.count();
          expect([window.document.querySelector('button').innerHTML, window.eval('total'), window.chime.mock.calls.length]).toEqual(['2', 2, 2]);
        });
        test('text', () => {
          const text = fs.readFileSync(__dirname + '/solution/count.js', 'utf8');
          const own = new JSDOM('<button></button><script>' + text + '</script>', { runScripts: 'dangerously' }).window;
          own.count();
          expect([own.document.querySelector('button').textContent, /let total/.test(text)]).toEqual(['1', true]);
        });`,
    },
    {
      runner: 'jest',
      files: Object.keys(SOLVED),
      suites: ['page.spec.js'],
      criteria: [{ id: 'all', title: 'Everything', points: 3, tests: [{ file: 'page.spec.js' }] }],
    },
  );

  test("the files are the student's", async () => {
    expect(outcomes(await grade({ ...SOLVED, 'look.css': '' }))).toEqual({
      style: 'wrong-answer',
      script: 'passed',
      text: 'passed',
    });
    expect((await grade({ 'index.html': '', 'look.css': '', 'count.js': '' })).score).toBe(0);
  });

  test('a fault in a script has its line', async () => {
    const thrown = await grade({ ...SOLVED, 'count.js': COUNT.replace("'button'", "'b'") });
    expect(failureOf(thrown, 'script').location).toMatchObject({ file: 'count.js', line: 3 });
    const broken = await grade({ ...SOLVED, 'count.js': COUNT.replace('++total', '++)') });
    expect([outcomes(broken).script, failureOf(broken, 'script').location.line]).toEqual(['build-error', 3]);
  });
});
