import { loadBuiltin, realBuiltin } from './builtins.ts';
import { keepExitCodeLow } from './exit-code.ts';
import { refuse, replace } from './refuse.ts';

const FIXED_VARIABLES = ['TZ', 'LANG'];
const IDENTITY_SETTERS = ['setuid', 'seteuid', 'setgid', 'setegid', 'setgroups', 'initgroups'];

/** The guards that cost nothing, so every level gets them. */
export function guardProcess(): void {
  // Shells, wrappers and Windows each add variables of their own.
  for (const name of Object.keys(process.env)) {
    if (!FIXED_VARIABLES.includes(name)) delete process.env[name];
  }
  refuse(process, ['kill', '_kill', '_debugProcess'], 'send a signal to a process');
  refuse(process, ['execve'], 'start another program');
  refuse(process, ['binding', '_linkedBinding', 'dlopen'], "reach into Node's internals");
  refuse(process, IDENTITY_SETTERS, 'change its user');
  replace(process, 'getBuiltinModule', loadBuiltin);
  replace(process, 'mainModule', undefined);
  replace(process, 'report', undefined);
  replace(process, 'memoryUsage', Object.assign(memoryUsage, { rss: () => memoryUsage().rss }));
  keepExitCodeLow();
}

/** Node's own reads `/proc`, which a namespace hides. */
function memoryUsage(): NodeJS.MemoryUsage {
  const heap = realBuiltin('node:v8').getHeapStatistics();
  return {
    rss: heap.total_physical_size + heap.external_memory,
    heapTotal: heap.total_heap_size,
    heapUsed: heap.used_heap_size,
    external: heap.external_memory,
    arrayBuffers: heap.external_memory,
  };
}
