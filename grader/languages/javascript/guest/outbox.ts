import type { GuestMessage } from '../../../protocol/messages.ts';

/** What has happened since the last message, and rides along with the next. */
export const outbox = {
  printed: '',
  ran: [] as number[],
  wantsInput: false,
  usesFiles: false,
  /** The exported functions that the host has been given, and may have kept. */
  bindings: [] as { namespace: object; name: string; value: unknown }[],
};

const sitesSeen = new Set<number>();

export function countSite(site: number): undefined {
  if (sitesSeen.has(site)) return;
  sitesSeen.add(site);
  outbox.ran.push(site);
}

export function forgetSites(): void {
  sitesSeen.clear();
}

export function attachOutbox(message: GuestMessage): void {
  if (outbox.printed !== '') message.printed = outbox.printed;
  if (outbox.ran.length > 0) message.ran = outbox.ran.splice(0);
  if (outbox.wantsInput) message.wantsInput = true;
  if (outbox.usesFiles) message.usesFiles = true;
  for (let index = 0; index < outbox.bindings.length; index++) {
    const { namespace, name, value } = outbox.bindings[index] as (typeof outbox.bindings)[number];
    if ((namespace as Record<string, unknown>)[name] !== value) message.rebound = true;
  }
  if (message.rebound) outbox.bindings = [];
  outbox.printed = '';
  outbox.wantsInput = false;
  outbox.usesFiles = false;
}
