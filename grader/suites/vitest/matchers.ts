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

/** With one of these, a function of the student's could pose as a spy that has been called. */
const SPY_MARKS = new Set(['_isMockFunction', 'isSinonProxy', '__spy']);

export const MATCHERS: Matchers = {
  isHook: (key) => HOOKS.has(key),
  // After `chai.should()`, a value's own `should` would be asked in place of Chai's.
  isMarker: (key) =>
    typeof key === 'string' &&
    (key.startsWith('@@__IMMUTABLE_') || SPY_MARKS.has(key) || (key === 'should' && key in {})),
  asked: new Set(['indexOf', 'has', 'equals']),
  isOwnFile: (file) =>
    /^node:|node_modules[\\/](chai[\w-]*|deep-eql|@vitest|vitest|sinon|@sinonjs|expect|@jest|should[\w-]*)[\\/]/.test(
      file,
    ),
};
