// How Vitest's matchers can be steered by the values that they check. bridge/steering.ts keeps those from them.
import type { Matchers } from '../../bridge/steering.ts';

const HOOKS = new Set<PropertyKey>([
  'asymmetricMatch',
  'toAsymmetricMatcher',
  '$$typeof',
  'isEqualNode',
  Symbol.for('chai/inspect'),
  Symbol.for('nodejs.util.inspect.custom'),
]);

export const MATCHERS: Matchers = {
  isHook: (key) => HOOKS.has(key),
  // After `chai.should()`, a value's own `should` would be asked in place of Chai's.
  isMarker: (key) =>
    typeof key === 'string' && (key.startsWith('@@__IMMUTABLE_') || (key === 'should' && key in {})),
  asked: new Set(['indexOf', 'has', 'equals']),
  isOwnFile: (file) =>
    /^node:|node_modules[\\/](chai[\w-]*|deep-eql|@vitest|vitest|sinon|@sinonjs|expect|@jest|should[\w-]*)[\\/]/.test(
      file,
    ),
};
