import type { GuestMessage } from '../../../protocol/messages.ts';

/** What has happened since the last message, and rides along with the next. */
export const news = {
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
  news.ran.push(site);
}

export function forgetSites(): void {
  sitesSeen.clear();
}

export function attachNews(message: GuestMessage): void {
  if (news.printed !== '') message.printed = news.printed;
  if (news.ran.length > 0) message.ran = news.ran.splice(0);
  if (news.wantsInput) message.wantsInput = true;
  if (news.usesFiles) message.usesFiles = true;
  for (let index = 0; index < news.bindings.length; index++) {
    const { namespace, name, value } = news.bindings[index] as (typeof news.bindings)[number];
    if ((namespace as Record<string, unknown>)[name] !== value) message.rebound = true;
  }
  if (message.rebound) news.bindings = [];
  news.printed = '';
  news.wantsInput = false;
  news.usesFiles = false;
}
