import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';

/** Chromium, if this machine has it. */
export const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
  .find(existsSync);

/** Calls a desk as its page does. */
export function clientOf(address: string) {
  const { origin, searchParams } = new URL(address);
  const headers = { Authorization: `Bearer ${searchParams.get('token')}` };
  const call = async (path: string, init = {}) => {
    const response = await fetch(`${origin}/api/${path}`, { headers, ...init });
    return { status: response.status, ...(await response.json()) };
  };
  const post = (path: string, body = '') => call(path, { method: 'POST', body });
  return {
    origin,
    headers,
    get: call,
    post,
    save: (marker: string, ...changes: object[]) =>
      post('changes', JSON.stringify({ marker, changes: changes.map((one) => ({ replaces: [], ...one })) })),
  };
}

/** Runs a `rubricon desk` command until `kill`. */
export async function startDesk(args: string[], cwd = PACKAGE_ROOT) {
  const child = spawn(process.execPath, [join(PACKAGE_ROOT, 'bin/rubricon.js'), ...args], { cwd });
  let errors = '';
  child.stderr.on('data', (chunk) => (errors += chunk));
  const closed = once(child, 'close');
  const { value: address } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!address) throw new Error(`The desk exited with ${(await closed)[0]}: ${errors}`);
  return { ...clientOf(address), address, kill: () => child.kill('SIGKILL') && closed };
}

export function score(student: string, criterion: string, value: unknown, more = {}) {
  return { kind: 'score', key: { student, criterion }, value, ...more };
}
