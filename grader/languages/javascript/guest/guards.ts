import { guardNetwork, refuseWebGlobals } from './guards/network.ts';
import { guardProcess } from './guards/process.ts';
import { guardSystem } from './guards/system.ts';

/**
 * Closes what Node's permission model leaves open. Call it once, before any student code runs.
 *
 * Refusing a module is only a courtesy, since `eval('import("node:net")')` still finds it. So without
 * namespaces the dangerous functions themselves are replaced, and no copy of them is kept.
 */
export function installGuards(): void {
  const [level] = process.argv.splice(2);
  const hasNamespaces = level === 'bubblewrap' || level === 'unshare';
  guardProcess();
  refuseWebGlobals();
  // These load modules, which is most of a guest's start-up time, to stop what namespaces stop already.
  if (hasNamespaces) return;
  guardNetwork();
  guardSystem();
}
