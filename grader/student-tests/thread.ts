// The thread that runs trials. It blocks on the sandboxes, which the main thread must not.
import { parentPort, workerData } from 'node:worker_threads';
import type { BenchSetup, TrialOrder } from './messages.ts';
import { openRelay } from './relay.ts';
import { runTrial } from './trial.ts';

const setup = workerData as BenchSetup;
const relay = openRelay(setup);

parentPort?.on('message', (order: TrialOrder | null) => {
  if (order === null) {
    relay.close();
    parentPort?.close();
    return;
  }
  try {
    parentPort?.postMessage(runTrial(order, setup.limits, relay.run));
  } finally {
    relay.endTrial();
  }
});
