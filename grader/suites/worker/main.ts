/*
 * A Vitest worker that stays for the whole class. Suites and their assertions run here, and never a line
 * of a student's code: that is in a sandbox, at the far end of the bridge.
 */
import { createInbox } from './inbox.ts';
import { installTimers, withStoppedClock } from './timers.ts';

// Messages that arrive while Vitest loads must wait for it.
const inbox = createInbox();
installTimers();
const { serve } = await withStoppedClock(() => import('./serve.ts'));
await serve(inbox);
