import { createRequire } from 'node:module';
import { UsageError } from '../../support/errors.ts';

/** The patches in this folder rest on Vitest's insides, and some would fail in silence on another version. */
const TESTED = '4.1';

export function requireTestedVitest(version: string = installedVersion()): void {
  if (version.startsWith(`${TESTED}.`) || process.env.RUBRICON_ANY_VITEST === '1') return;
  throw new UsageError(
    `Rubricon found Vitest ${version}, and marks can be trusted only with Vitest ${TESTED}. Run \`npm install vitest@~${TESTED}.0\`, or remove whatever overrides that version.`,
  );
}

export function installedVersion(): string {
  return (createRequire(import.meta.url)('vitest/package.json') as { version: string }).version;
}
