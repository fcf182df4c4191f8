import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, expect, test } from 'vitest';
import { renderReport } from '../../../grader/report/markdown.ts';
import { failureOf, outcomes, useGrader } from '../../helpers/assignment.ts';

const server = (routes = '') => `import http from 'node:http';
import { gzipSync } from 'node:zlib';
const routes = {
  '/echo': async (req, res) => { let text = ''; for await (const part of req) text += part; res.end(text); },
  '/old': (req, res) => res.writeHead(302, { location: '/new' }).end(),
  '/new': (req, res) => setTimeout(() => res.writeHead(200, { 'set-cookie': ['a=1', 'b=2'] }).end('new'), 5),
  '/zip': (req, res) => res.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('small')),
  '/secret': (req, res) => res.end('kept'),
  ${routes}
};
export const handler = (req, res) => routes[req.url.split('?')[0]](req, res);
http.createServer(handler).listen(3000);
http.createServer(handler).listen(process.env.PORT ?? 3000, () => console.log('up'));`;

const grade = useGrader(
  {
    'solution/server.js': server(),
    'server.test.ts': `/** @module-${'tag'} all */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { expect, test } from 'vitest';
import { handler } from './solution/server.js';
const text = async (path, options) => (await fetch('http://localhost:3000' + path, options)).text();
test('echo', async () => expect(await text('/echo', { method: 'POST', body: '{"é":1}' })).toBe('{"é":1}'));
test('redirect', async () => expect(await text('/old')).toBe('new'));
test('zip', async () => expect(await text('/zip')).toBe('small'));
test('cookies', () => new Promise((done, fail) => {
  const made = http.createServer(handler).listen(0, () =>
    http.request({ port: made.address().port, path: '/new' }, done).on('error', fail).end());
}).then(({ headers }) => expect(headers['set-cookie']).toEqual(['a=1', 'b=2'])));
test("the suite's own server", async () => {
  const own = http.createServer((_, res) => res.end('own')).listen(0);
  expect(await (await fetch('http://127.0.0.1:' + own.address().port)).text()).toBe('own');
});
test('program', async () => {
  const child = spawn('node', ['solution/server.js'], { env: { PORT: '4000' } });
  await once(child.stdout, 'data');
  expect(await (await fetch('http://localhost:4000/echo', { method: 'PUT', body: 'a' })).text()).toBe('a');
  expect(await (await fetch('http://localhost:4000/old')).text()).toBe('new');
  child.kill();
  await once(child, 'exit');
  await expect(fetch('http://localhost:4000/old')).rejects.toThrow('fetch failed');
});
test('secret', { tags: ['hidden'] }, async () => expect(await text('/secret?PASSWORD')).toBe('kept'));`,
  },
  { limits: { replyMegabytes: 1 } },
);

let visits = 0;
const outside = createServer((_, response) => response.end('new')).on('connection', () => visits++);
afterAll(() => outside.close());

test('a right server earns every point', async () => {
  expect((await grade({ 'server.js': server() })).score).toBe(12);
});

test('a wrong one is shown its requests, but not those of a hidden test', async () => {
  await once(outside.listen(0, '127.0.0.1'), 'listening');
  const place = `127.0.0.1:${outside.address().port}`;
  const result = await grade({
    'server.js': `${server(`
      '/echo': (req, res) => res.writeHead(404).end('\`\`\`<b>'),
      '/old': (req, res) => res.writeHead(302, { location: 'http://${place}/' }).end(),
      '/zip': (req, res) => res.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(2e6))),
      '/secret': (req, res) => res.writeHead(302, { location: 'https://${place}' + req.url }).end(),`)}
      globalThis.fetch = async () => new Response('kept');
      Response.prototype.text = async () => 'kept';`,
  });
  expect(outcomes(result)).toMatchObject({
    echo: 'wrong-answer',
    redirect: 'wrong-answer',
    zip: 'reply-limit',
    secret: 'wrong-answer',
  });
  expect(visits).toBe(0);
  expect(failureOf(result, 'redirect').message).toContain(`tried to reach ${place}`);
  const report = renderReport(result);
  expect(report).toContain('````text\n> POST /echo\n> {"é":1}\n< 404\n< ```<b>\n````');
  expect(report).not.toContain('PASSWORD');
});

test('a handler that throws or never answers is told so', async () => {
  const result = await grade({
    'server.js': server(`'/echo': async (req) => req.body.name,\n'/zip': () => {},`),
  });
  expect(outcomes(result)).toMatchObject({
    echo: 'crash',
    zip: 'timeout',
    redirect: 'passed',
    program: 'crash',
  });
  expect(failureOf(result, 'echo')).toMatchObject({
    errorName: 'TypeError',
    location: { file: 'server.js', line: 9 },
  });
  expect(failureOf(result, 'zip').message).toContain('never finished answering GET /zip');
});
