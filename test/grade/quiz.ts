// An assignment with a test for each kind of matcher, for submissions that try to steer them.

export const REFERENCE = `export const answer = (kind) => ({
  number: 7, list: [1, 2], record: { a: 1 }, set: new Set([1]), map: new Map([[1, 2]]), date: new Date(5), text: 'right',
})[kind];
export const refuse = () => { throw new Error('right'); };
export const visit = (task) => task({ a: 1 }, 'a') ?? 'right';`;
const SUITE = `import { describe, expect, test, vi } from 'vitest';
import { answer, refuse, visit } from './solution/quiz';
describe('quiz', { tags: ['all'] }, () => {
  test('merged', () => expect(Object.assign(answer('record'), answer('record')).a).toBe(1));
  test('toBe', () => expect(answer('number')).toBe(7));
  test('toEqual', () => expect(answer('list')).toEqual([1, 2]));
  test('nested', () => expect({ at: answer('record') }).toStrictEqual({ at: { a: 1 } }));
  test('toMatchObject', () => expect(answer('record')).toMatchObject({ a: 1 }));
  test('set', () => expect(answer('set')).toEqual(new Set([1])));
  test('map', () => expect(answer('map')).toEqual(new Map([[1, 2]])));
  test('date', () => expect(answer('date')).toEqual(new Date(5)));
  test('toContain', () => expect(answer('list')).toContain(2));
  test('include', () => expect(answer('list')).to.include(2));
  test('toThrow', () => expect(() => refuse()).toThrow('right'));
  test('callback', () => expect(visit((owner, key) => { if (owner[key] !== 1) return owner[key]; })).toBe('right'));
  test('spy', () => { const spy = vi.fn(); visit(spy); expect(spy).toHaveBeenCalledWith({ a: 1 }, 'a'); });
});`;
export const QUIZ = { 'solution/quiz.ts': REFERENCE, 'quiz.test.ts': SUITE };
