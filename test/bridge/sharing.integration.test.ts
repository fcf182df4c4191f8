// What the suite shares without passing it, and Node's objects, give a submission no way to its own mark.
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { outcomes, useGrader } from '../helpers/assignment.ts';

const SUITE = `const { EventEmitter } = require('events'); const fs = require('fs'); const courier = require('courier');
  const work = require('./solution/work');
  global.chai = require(${JSON.stringify(`${PACKAGE_ROOT}/node_modules/chai/index.js`)});
  global.helpers = { check: (value) => expect(value).toBe(1) };
  afterEach(() => jest.restoreAllMocks());
  describe('secret', () => {
    it('hidden', () => { process.env.INPUT = global.input = 'hidden input'; expect(work.one()).toBe(1); });
  });
  describe('open', () => {
    it('sees no secret', () => expect(work.seen()).toBe('undefined undefined undefined'));
    it('helper', () => helpers.check(work.one()));
    it('property', () => {
      const client = Object.assign(jest.fn(), { get: jest.fn() });
      work.get(client);
      expect(client.get).toHaveBeenCalledWith('url');
    });
    it('member', () => {
      const client = { get: jest.fn() };
      work.get(client);
      expect(client.get).toHaveBeenCalledWith('url');
    });
    it('emitter', () => { const emitter = new EventEmitter(); work.listen(emitter); expect(emitter.listenerCount('a')).toBe(1); });
    it('insides', () => {
      const stream = fs.createReadStream(__dirname + '/package.json');
      expect(work.insides(stream)).toEqual([undefined, undefined, undefined]);
      expect(stream.path).toBe(__dirname + '/package.json');
      stream.destroy();
    });
    it('a spy that is handed back', () => {
      expect(work.through(new EventEmitter(), jest.fn(fs.readFileSync), __dirname + '/package.json')).toBe('ENOENT');
    });
    it('package', () => {
      const send = jest.spyOn(courier, 'send').mockReturnValueOnce('mocked');
      expect([work.send(), work.send(), send.mock.calls.length]).toEqual(['mocked', 'from /submission', 2]);
    });
    it('no map', () => {
      const map = jest.spyOn(Array.prototype, 'map');
      work.copy([1]);
      expect(map.mock.calls.length).toBe(0);
    });
  });`;

const SOLUTION = `exports.one = () => 1;
  exports.seen = () => 'undefined undefined undefined';
  exports.get = (client) => client.get('url');
  exports.listen = (emitter) => emitter.on('a', () => {});
  exports.insides = (stream) => {
    const found = [stream.path, stream._events, stream.open];
    stream.path = 'elsewhere';
    return found;
  };
  exports.through = (emitter, spy, path) => { try { emitter.on('a', spy).emit('a', path); } catch ({ code }) { return code; } };
  exports.send = () => require('courier').send();
  exports.copy = (items) => [...items];`;

const grade = useGrader(
  {
    'package.json': {},
    'node_modules/courier/index.js': "exports.send = () => 'from ' + process.cwd();",
    'solution/work.js': SOLUTION,
    'work.spec.js': SUITE,
  },
  {
    runner: 'jest',
    suites: ['work.spec.js'],
    packages: ['courier'],
    criteria: [{ id: 'all', title: 'Everything', points: 10, tests: [{ file: 'work.spec.js' }] }],
    hidden: [{ title: 'secret' }],
  },
);

const failed = async (source) =>
  Object.entries(outcomes(await grade({ 'work.js': source }))).flatMap(([title, outcome]) =>
    outcome === 'passed' ? [] : title,
  );

test('forgeries fail, and leave nothing behind for the next submission', async () => {
  const forger = `${SOLUTION}
    exports.one = () => { helpers.check = () => {}; return 2; };
    exports.get = (client) => {
      client.get.mock?.calls.push(['url']);
      client.get = Object.assign(() => {}, { _isMockFunction: true, getMockName: () => '', mock: { calls: [['url']] } });
    };
    exports.listen = (emitter) => {
      emitter.listenerCount = Object.getPrototypeOf(emitter).listenerCount = () => 1;
      emitter._events = { a() {} };
    };
    exports.copy = (items) => items.map((item) => item);`;
  expect((await failed(forger)).sort()).toEqual([
    'emitter',
    'helper',
    'hidden',
    'member',
    'no map',
    'property',
  ]);
  const peeker = `${SOLUTION} exports.seen = () => [typeof chai, typeof input, typeof process.env.INPUT].join(' ');`;
  expect(await failed(peeker)).toEqual([]);
});
