// Dates and times as spreadsheets, LMSs and people write them.
import { DateTime, Info, type Zone } from 'luxon';
import { readNumber } from './numbers.ts';
import type { Reading } from './table.ts';
import { readAbbreviation, readZone } from './zones.ts';

/** With a colon, or with am or pm. What follows it can only be a zone. */
const CLOCK =
  /(?:(?<=\d)T|(?<![^\s,]))(\d\d?)(?=:\d\d|(?:\.\d\d)?\s*[ap]\.?\s?m\b)(?:[:.](\d\d))?(?::(\d\d)(?:[.,]\d+)?)?(?:\s*([ap])\.?\s?m\b\.?)?(.*)$/i;
const FILLER = /^(at|on|of|the|de|um|à|le)$/;
const LOCALES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv'];
/** Days since 30 December 1899, which a spreadsheet shows when a date loses its format. 2000 to 2099. */
const SERIALS = { first: 36_526, last: 73_050, of1970: 25_569 };
const SECONDS_PER_DAY = 86_400;
const UNREADABLE = { problem: 'is not a date and time such as 2026-10-31 20:00' };

export interface Time {
  /** In the course's zone. Midnight, for a bare date. */
  at: DateTime;
  hasClock: boolean;
}

type Day = Record<'year' | 'month' | 'day', number>;

/** A time that names no zone is read in `zone`. */
export function readTime(written: string, zone: Zone): Reading<Time> {
  const text = plain(written);
  const serial = readNumber(text) ?? 0;
  if (serial >= SERIALS.first && serial <= SERIALS.last) {
    const seconds = Math.round((serial - SERIALS.of1970) * SECONDS_PER_DAY);
    const at = DateTime.fromSeconds(seconds, { zone: 'utc' }).setZone(zone, { keepLocalTime: true });
    return { value: { at, hasClock: !Number.isInteger(serial) } };
  }
  const clock = CLOCK.exec(text);
  const day = readDay(text.slice(0, clock?.index));
  if (day.problem !== undefined) return day;
  const [, hours = '0', minute = 0, second = 0, half] = clock ?? [];
  if (half && Number(hours) > 12) return UNREADABLE;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  const parts = { ...day.value, hour, minute: Number(minute), second: Number(second) };
  const local = DateTime.fromObject(parts, { zone });
  if (!local.isValid) return { problem: 'is a date or time that does not exist' };
  const suffix = zoneTextOf(text);
  const named = suffix ? (readZone(suffix) ?? readAbbreviation(suffix, local)) : zone;
  if (!named)
    return { problem: `ends in "${suffix}", which is not a time zone such as America/New_York or -04:00` };
  const at = suffix ? DateTime.fromObject(parts, { zone: named }).setZone(zone) : local;
  return { value: { at, hasClock: clock !== null } };
}

/** Whatever follows the time of day. */
export function zoneTextOf(text: string): string {
  return (CLOCK.exec(plain(text))?.[5] ?? '').trim().replace(/^[([](.*)[)\]]$/, '$1');
}

function plain(text: string): string {
  return text.normalize('NFKC').replaceAll('−', '-').trim();
}

function readDay(text: string): Reading<Day> {
  const lower = text.toLowerCase().replace(/(?<=\d)(st|nd|rd|th)\b/, '');
  const numbers = lower.match(/\d+/g) ?? [];
  const words = (lower.match(/\p{L}+/gu) ?? []).filter((word) => !FILLER.test(word));
  // A weekday may come first, and says nothing that the date does not.
  const month = numbers.length === 2 ? monthOf(words.at(-1) ?? '') : undefined;
  const [first = '', second = '', third = ''] = numbers;
  const dayOf = (year: string, month: string | number, day: string): Reading<Day> =>
    year.length === 2 || year.length === 4
      ? { value: { year: Number(year.padStart(4, '20')), month: Number(month), day: Number(day) } }
      : UNREADABLE;
  if (month && words.length <= 2)
    return first.length === 4 ? dayOf(first, month, second) : dayOf(second, month, first);
  if (numbers.length !== 3 || words.length > 1 || monthOf(words[0] ?? '')) return UNREADABLE;
  if (first.length === 4) return dayOf(first, second, third);
  if (Number(first) > 12 || Number(first) === Number(second)) return dayOf(third, second, first);
  if (Number(second) > 12) return dayOf(third, first, second);
  // Between dots, the day comes first.
  if (/\d\. ?\d+\. ?\d{4}/.test(lower)) return dayOf(third, second, first);
  return {
    problem:
      'could have the day or the month first. Write the year first or name the month, as in 2026-10-31 20:00',
  };
}

function monthOf(word: string): number | undefined {
  if (word.length < 3) return undefined;
  for (const locale of LOCALES) {
    const names = Info.months('long', { locale });
    const fitting = names.filter((name) => name.toLowerCase().startsWith(word));
    if (fitting.length === 1) return names.indexOf(fitting[0] as string) + 1;
  }
  return undefined;
}
