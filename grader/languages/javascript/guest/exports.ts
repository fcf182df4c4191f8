/** The compiler makes an ES module's exports fixed. Under Jest and Vitest, a spy can replace them. */
export function openToSpies(exports: unknown): unknown {
  if (typeof exports !== 'object' || exports === null || !Object.hasOwn(exports, '__esModule'))
    return exports;
  const descriptors = Object.getOwnPropertyDescriptors(exports);
  if (Object.values(descriptors).some(({ writable }) => writable)) return exports;
  for (const descriptor of Object.values(descriptors)) descriptor.configurable = true;
  return Object.defineProperties({}, descriptors);
}
