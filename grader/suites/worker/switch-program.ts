import { isDeepStrictEqual } from 'node:util';
import type { Channel } from '../../bridge/channel.ts';
import { Stopped } from '../../bridge/stop.ts';
import type { Program } from '../../model/program.ts';

/**
 * Gives a running sandbox another program, if the two differ only in their modules' code. That costs far less than a
 * new sandbox. It is never for students' work, since one submission could then reach the next.
 */
export function switchProgram(
  channel: Channel | undefined,
  old: Program | undefined,
  next: Program,
): boolean {
  const outline = (program: Program): object => ({ ...program, modules: Object.keys(program.modules) });
  if (!channel || channel.stopped || !old || !isDeepStrictEqual(outline(old), outline(next))) return false;
  const changed = Object.entries(next.modules).filter(
    ([path, module]) => !isDeepStrictEqual(module, old.modules[path]),
  );
  try {
    channel.send({ type: 'replace-modules', values: [JSON.stringify(Object.fromEntries(changed))] });
    return channel.receive().type === 'return';
  } catch (error) {
    if (error instanceof Stopped) return false;
    throw error;
  }
}
