// The lateness options, checked before any grading.
import type { DateTime, Zone } from 'luxon';
import type { Amount } from '../marks/model.ts';
import { UsageError } from '../support/errors.ts';
import { zoneTextOf } from '../support/tables/dates.ts';
import { readNumber } from '../support/tables/numbers.ts';
import { readTime, readZone } from '../support/tables/zones.ts';

const SPAN = /(\d+(?:[.,]\d+)?)\s*(days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s)\s*/gi;
const UNITS = { d: 'days', h: 'hours', m: 'minutes', s: 'seconds' } as const;
const MOST_IN_A_SPAN = 100_000;
const MOST_POINTS = 1e9;
const ZONE_ADVICE = 'Give --zone a name such as America/New_York, or an offset such as UTC-4.';

export type Span = Partial<Record<(typeof UNITS)[keyof typeof UNITS], number>>;

export interface LatePolicy {
  /** In the course's zone. */
  due: DateTime;
  grace: Span;
  perDay?: Amount;
  cap?: Amount;
}

export interface LateOptions {
  due: string;
  zone?: string;
  grace?: string;
  latePenalty?: string;
  lateCap?: string;
}

export function parseLatePolicy({ due, zone, grace = '0', latePenalty, lateCap }: LateOptions): LatePolicy {
  const time = readTime(due, courseZone(due, zone));
  if (!time.value) throw new UsageError(`--due "${due}" ${time.problem}.`);
  if (!time.value.hasClock) {
    throw new UsageError(
      `--due "${due}" has no time of day. Add one, as in "${time.value.at.toISODate()} 23:59".`,
    );
  }
  const span = grace.trim() === '0' ? {} : readSpan(grace);
  if (!span)
    throw new UsageError(`--grace "${grace}" is not a length of time. Write it like 15m, 2h or 1h30m.`);
  if (lateCap !== undefined && latePenalty === undefined) {
    throw new UsageError('--late-cap limits a penalty, but there is none. Add --late-penalty, such as 10%.');
  }
  return {
    due: time.value.at,
    grace: span,
    ...(latePenalty !== undefined && { perDay: parseAmount('--late-penalty', latePenalty) }),
    ...(lateCap !== undefined && { cap: parseAmount('--late-cap', lateCap) }),
  };
}

/** Such as `15m`, `2 days` or `1h30m`. */
export function readSpan(text: string): Span | undefined {
  if (text.trim() === '' || text.replace(SPAN, '').trim() !== '') return undefined;
  const span: Span = {};
  for (const [, amount = '', name = ''] of text.matchAll(SPAN)) {
    const unit = UNITS[name.charAt(0).toLowerCase() as keyof typeof UNITS];
    span[unit] = (span[unit] ?? 0) + (readNumber(amount) ?? 0);
  }
  return Object.values(span).every((amount) => amount <= MOST_IN_A_SPAN) ? span : undefined;
}

function courseZone(due: string, option: string | undefined): Zone {
  const suffix = zoneTextOf(due);
  const name = option?.trim() ?? suffix;
  if (!name) throw new UsageError(`--due "${due}" needs a time of day and a time zone. ${ZONE_ADVICE}`);
  const zone = readZone(name);
  if (!zone)
    throw new UsageError(`"${name}" is not a time zone that lateness can be counted in. ${ZONE_ADVICE}`);
  const other = readZone(suffix);
  if (other?.type === 'iana' && other.name.toLowerCase() !== zone.name.toLowerCase()) {
    throw new UsageError(`--due names the zone ${suffix}, but --zone is ${name}. Give only one of them.`);
  }
  return zone;
}

/** Such as `10%` or `5`. */
export function readAmount(text: string): Amount | undefined {
  const isPercent = text.trim().endsWith('%');
  const value = readNumber(text.trim().replace(/(%|points?|pts?)$/i, ''));
  if (value === undefined || value < 0 || value > (isPercent ? 100 : MOST_POINTS)) return undefined;
  return { value, isPercent };
}

function parseAmount(option: string, text: string): Amount {
  const amount = readAmount(text);
  if (!amount) {
    throw new UsageError(
      `${option} "${text}" is not an amount. Give a percentage of the maximum from 0% to 100%, such as 10%, or points, such as 5.`,
    );
  }
  return amount;
}
