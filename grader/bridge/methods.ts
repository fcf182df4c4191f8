import type { Heap } from '../protocol/heap.ts';

const LONGEST_LIST = 64;

/** The methods that came with the guest's last reply, which save asking for them. See guest/methods.ts. */
export class MethodList {
  #list: unknown[] | undefined;

  hold(list: unknown): void {
    this.#list = Array.isArray(list) && list.length <= LONGEST_LIST ? list : undefined;
  }

  /** The list can name only the guest's own functions, any of which it could give as its answer anyway. */
  find(heap: Heap, [object, key, receiver]: unknown[]): unknown {
    const list = this.#list;
    if (!list || object !== receiver || typeof key !== 'string' || heap.ids.get(object) !== list[0])
      return undefined;
    const at = list.indexOf(key);
    const method = at > 0 ? heap.objects.get(list[at + 1] as number) : undefined;
    return typeof method === 'function' && heap.isForeign(method) ? method : undefined;
  }
}
