/** Replaces each of these functions that exists with one that throws. */
export function refuse(owner: object, names: string[], action: string): void {
  for (const name of names.filter((candidate) => candidate in owner)) {
    replace(owner, name, function refused(): never {
      throw refusal(`Your code tried to ${action}, which is not allowed while it is being graded.`);
    });
  }
}

export function refusal(message: string): Error {
  return Object.assign(new Error(message), { code: 'ERR_ACCESS_DENIED' });
}

/** Throws if Node will not allow it, so that a guard never fails quietly. */
export function replace(owner: object, name: string, value: unknown): void {
  // Deleting first keeps Node from loading a lazy property's old value.
  Reflect.deleteProperty(owner, name);
  Object.defineProperty(owner, name, { value, writable: true, configurable: true, enumerable: true });
}
