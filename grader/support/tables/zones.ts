// Time zones, and written times as moments in them.
import { DateTime, FixedOffsetZone, IANAZone, type Zone } from 'luxon';
import { readWallTime, zoneTextOf } from './dates.ts';
import { readNumber } from './numbers.ts';
import type { Reading } from './table.ts';

const OFFSET = /^(?:utc|gmt)?\s*([+-])(\d\d?):?([0-5]\d)?$/i;
const MOST_HOURS = 14;
/** Hours from UTC. CST, BST and IST mean several things, and are read only as the course's own zone. */
const ABBREVIATIONS = new Map(
  Object.entries({ EST: -5, EDT: -4, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7, CET: 1, CEST: 2 }),
);
const ENGLISHES = ['en-US', 'en-GB', 'en-CA', 'en-AU', 'en-NZ', 'en-IN'];
/** Days since 30 December 1899, which a spreadsheet shows when a date loses its format. 2000 to 2099. */
const SERIALS = { first: 36_526, last: 73_050, of1970: 25_569 };
const SECONDS_PER_DAY = 86_400;

export interface Time {
  /** In the course's zone. Midnight, for a bare date. */
  at: DateTime;
  hasClock: boolean;
}

/** A time that names no zone is read in `zone`. */
export function readTime(text: string, zone: Zone): Reading<Time> {
  const serial = readNumber(text) ?? 0;
  if (serial >= SERIALS.first && serial <= SERIALS.last) {
    const seconds = Math.round((serial - SERIALS.of1970) * SECONDS_PER_DAY);
    const at = DateTime.fromSeconds(seconds, { zone: 'utc' }).setZone(zone, { keepLocalTime: true });
    return { value: { at, hasClock: !Number.isInteger(serial) } };
  }
  const { value, problem } = readWallTime(text);
  if (!value) return { problem };
  const { clock, ...day } = value;
  const local = DateTime.fromObject({ ...day, ...clock }, { zone });
  if (!local.isValid) return { problem: 'is a date or time that does not exist' };
  const suffix = zoneTextOf(text);
  const named = suffix ? (readZone(suffix) ?? readAbbreviation(suffix, local)) : zone;
  if (!named)
    return { problem: `ends in "${suffix}", which is not a time zone such as America/New_York or -04:00` };
  const at = suffix ? DateTime.fromObject({ ...day, ...clock }, { zone: named }).setZone(zone) : local;
  return { value: { at, hasClock: clock !== undefined } };
}

/** A name such as America/New_York, UTC or an offset. Never the machine's zone. */
export function readZone(text: string): Zone | undefined {
  if (/^(z|utc|gmt)$/i.test(text)) return FixedOffsetZone.utcInstance;
  const [, sign, hours, minutes = '0'] = OFFSET.exec(text) ?? [];
  if (sign) {
    const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
    return Number(hours) <= MOST_HOURS ? FixedOffsetZone.instance(offset) : undefined;
  }
  const zone = text.includes('/') ? IANAZone.create(text) : undefined;
  return zone?.isValid ? zone : undefined;
}

/** An LMS writes its times with a name such as EDT, which is a fixed offset. */
function readAbbreviation(text: string, local: DateTime): Zone | undefined {
  const name = text.toUpperCase();
  const hours = ABBREVIATIONS.get(name);
  if (hours !== undefined) return FixedOffsetZone.instance(hours * 60);
  const times = [
    local,
    ...[1, 7].map((month) => DateTime.fromObject({ year: local.year, month }, { zone: local.zone })),
  ];
  const named = times.find((time) =>
    ENGLISHES.some((locale) => time.setLocale(locale).offsetNameShort === name),
  );
  return named && FixedOffsetZone.instance(named.offset);
}
