import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { makeFolder, rubricon } from '../helpers/assignment.ts';

const install = (cwd, ...names) =>
  execa('npm', ['install', '--ignore-scripts', '--prefer-offline', '--no-audit', ...names], { cwd });
const links = join(makeFolder(), 'links');
const solved = () => readFileSync(join(links, 'reference/src/app.js'), 'utf8');

beforeAll(async () => {
  expect((await rubricon(['init', links, '--template', 'server'])).stdout).toContain('npm install');
  await install(links);
});

test('the server template passes verify', async () => {
  expect((await rubricon(['verify', links])).stdout).toContain('is sound');
});

test('its kit runs the tests, and shows where a handler threw', async () => {
  const kit = join(makeFolder(), 'kit');
  await rubricon(['starter', links, kit], { reject: true });
  await install(kit);
  const npm = async (...args) => (await execa('npm', args, { cwd: kit, all: true, reject: false })).all;
  writeFileSync(join(kit, 'src/app.js'), solved());
  expect(await npm('test')).toMatch(/3 passed/);
  expect(await npm('run', 'check')).toMatch(/5 of the 10 points/);
  writeFileSync(join(kit, 'src/app.js'), solved().replace('request.body ?? {}', 'request.text'));
  const shown = await npm('run', 'check');
  expect(shown).toContain('src/app.js:9');
  expect(shown).not.toContain('/packages/');
});

test.runIf(process.platform === 'linux')('its Gradescope zip grades', async () => {
  const cwd = makeFolder({ 'submission/src/app.js': solved().replace('links.has(name)', 'false') });
  await rubricon(['gradescope', links, join(cwd, 'autograder.zip')], { reject: true });
  await execa('unzip', ['-q', 'autograder.zip', '-d', 'source'], { cwd });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(cwd, 'source/grader/node_modules'));
  await execa(join(cwd, 'source/run_autograder'), { cwd });
  const results = readFileSync(join(cwd, 'results/results.json'), 'utf8');
  expect(JSON.parse(results).score).toBe(8.5);
  expect(results).not.toContain('south');
});

test('a Mocha course with Express 4, supertest and chai-http is adopted whole', async () => {
  const project = makeFolder({
    'package.json': { scripts: { test: 'mocha' } },
    'app.js': `const app = require('express')().use(require('cookie-parser')());
      app.get('/in', (req, res) => res.cookie('user', 'ada').redirect('/me'));
      app.get('/me', (req, res) => res.json(req.cookies));
      module.exports = { app, server: app.listen(3000) };`,
    'test/app.js': `const chai = require('chai').use(require('chai-http'));
      const request = require('supertest');
      const { app, server } = require('../app');
      after((done) => { server.close(done); });
      it('agent', () => request.agent(app).get('/in').redirects(1).expect(200, { user: 'ada' }));
      it('callbacks', (done) => { request(app).get('/in').end(() => request(server).get('/me').expect({}, done)); });
      it('chai', async () => { chai.expect(await chai.request(app).get('/none')).to.have.status(404); });`,
  });
  await install(project, 'express@4', 'cookie-parser@1', 'supertest@7', 'chai@4', 'chai-http@4', 'mocha@11');
  const { stdout } = await rubricon(['adopt', project, join(makeFolder(), 'adopted')]);
  expect(stdout).toContain('The project earns 3 of 3');
});
