/*
 * A Vitest worker that stays for the whole class. Suites and their assertions run here, and never a line
 * of a student's code: that is in a sandbox, at the far end of the bridge.
 */

import { withStoppedClock } from '../vitest/timeouts.ts';
import { createInbox } from './inbox.ts';
import { putClocksOnTimeline, putTimersOnTimeline } from './timers.ts';

// Messages that arrive while Vitest loads must wait for it.
const inbox = createInbox();
putTimersOnTimeline();
const { runOrders } = await withStoppedClock(() => import('./serve.ts'));
putClocksOnTimeline();
await runOrders(inbox);
