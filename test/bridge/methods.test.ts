import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MethodList } from '../../grader/bridge/methods.ts';
import { Heap } from '../../grader/protocol/heap.ts';

const [instance, guests, hosts] = [{}, () => 'guest', () => 'host'];
const heap = new Heap({ firstId: 2 }, []);
heap.add(1, instance);
heap.add(2, hosts);
heap.add(3, guests);

function found(list, values = [instance, 'go', instance]) {
  const methods = new MethodList();
  methods.hold(list);
  return methods.find(heap, values);
}

test('a listed method is found on its own instance alone', () => {
  expect(found([1, 'go', 3])).toBe(guests);
  expect(found([1, 'go', 3], [instance, 'go', {}])).toBeUndefined();
  expect(found([3, 'go', 3])).toBeUndefined();
});

test("no list yields anything but one of the guest's functions", () => {
  const lists = fc.array(fc.constantFrom(1, 2, 3, 'go', null, [])).map((rest) => [1, ...rest]);
  fc.assert(
    fc.property(fc.oneof(lists, fc.jsonValue()), (list) => {
      expect([guests, undefined]).toContain(found(list));
    }),
    { seed: 1, numRuns: 500 },
  );
});
