import { expect, test, vi } from 'vitest';
import { requireTestedVitest } from '../../../grader/suites/vitest/version.ts';

test.each(['5.1.2', '4.2.0', '4.10.0', '3.2.4'])('Vitest %s is refused, with the remedy', (version) => {
  vi.stubEnv('RUBRICON_ANY_VITEST', '');
  expect(() => requireTestedVitest(version)).toThrow(`found Vitest ${version}`);
  expect(() => requireTestedVitest(version)).toThrow('npm install vitest@~4.1.0');
});

test('any Vitest 4.1 is accepted', () => {
  vi.stubEnv('RUBRICON_ANY_VITEST', '');
  expect(() => requireTestedVitest('4.1.12')).not.toThrow();
});
