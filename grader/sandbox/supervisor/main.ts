// The entry of `dist/supervisor.js`. As a thread it supervises; as a process it is the janitor.
import { parentPort, workerData } from 'node:worker_threads';
import { runJanitor } from './janitor.ts';
import { supervise } from './supervise.ts';

if (parentPort) supervise(parentPort, workerData);
else runJanitor(process.argv.slice(2));
