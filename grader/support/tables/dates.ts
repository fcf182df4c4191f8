// Dates and times as spreadsheets, LMSs and people write them. zones.ts turns them into moments.
import type { Reading } from './table.ts';

/** With a colon, or with am or pm. What follows it can only be a zone. */
const CLOCK =
  /(?:(?<=\d)T|(?<![^\s,]))(\d\d?)(?=:\d\d|(?:\.\d\d)?\s*[ap]\.?\s?m\b)(?:[:.](\d\d))?(?::(\d\d)(?:[.,]\d+)?)?(?:\s*([ap])\.?\s?m\b\.?)?(.*)$/i;
/** Chinese, Japanese and Korean put am or pm before the time. Group 1 is pm. */
const HALF_FIRST = /(?:(下午|午後|오후)|上午|午前|오전) ?(\d\d?(?::\d\d){1,2})/;
/** Words that say nothing of which day it is. Turkish weekdays are among them, since they follow the date. */
const FILLER =
  /^(?:at|on|of|the|del?|den|um|om|à|às|a|las?|le|alle|ore|am|kl|feira|dydd|[年月日년월일]|pazar(?:tesi)?|salı|çarşamba|perşembe|cuma(?:rtesi)?)$/;
const LOCALES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'da', 'nb', 'tr', 'cy'];
const UNREADABLE = { problem: 'is not a date and time such as 2026-10-31 20:00' };

const monthNames = new Map<string, string[]>();

type Day = Record<'year' | 'month' | 'day', number>;

/** What a calendar and a clock show. Nothing has checked that it exists. */
export interface WallTime extends Day {
  clock?: Record<'hour' | 'minute' | 'second', number>;
}

export function readWallTime(written: string): Reading<WallTime> {
  const text = plain(written);
  const clock = CLOCK.exec(text);
  const day = readDay(text.slice(0, clock?.index));
  if (!day.value || !clock) return day;
  const [, hours, minute = 0, second = 0, half] = clock;
  if (half && Number(hours) > 12) return UNREADABLE;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  return { value: { ...day.value, clock: { hour, minute: Number(minute), second: Number(second) } } };
}

/** Whatever follows the time of day. */
export function zoneTextOf(text: string): string {
  return (CLOCK.exec(plain(text))?.[5] ?? '').trim().replace(/^[([](.*)[)\]]$/, '$1');
}

/** Writes `21h41`, `21:41 Uhr` and `下午 9:41` as `CLOCK` reads them. */
function plain(text: string): string {
  return text
    .normalize('NFKC')
    .replaceAll('−', '-')
    .replace(/(?<=\s\d\d?) ?h ?(?=\d\d\b)/i, ':')
    .replace(/(?<=\d) ?u[uh]r\b/i, '')
    .replace(HALF_FIRST, (_, pm, time) => ` ${time} ${pm ? 'pm' : 'am'}`)
    .trim();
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
  // `mar.` before a whole date in figures is Tuesday.
  const hasMonthName = !/\d[-/.]\d+[-/.]\d/.test(lower) && monthOf(words[0] ?? '');
  if (numbers.length !== 3 || words.length > 1 || hasMonthName) return UNREADABLE;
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
  // Dutch shortens `maart` from the middle.
  if (word === 'mrt') return 3;
  for (const locale of LOCALES) {
    const months = monthsOf(locale).flatMap((name, index) => (name.startsWith(word) ? index + 1 : []));
    if (months.length === 1) return months[0];
  }
  return undefined;
}

function monthsOf(locale: string): string[] {
  let names = monthNames.get(locale);
  if (!names) {
    const { format } = new Intl.DateTimeFormat(locale, { month: 'long', timeZone: 'UTC' });
    names = Array.from({ length: 12 }, (_, month) => format(Date.UTC(2000, month)).toLowerCase());
    monthNames.set(locale, names);
  }
  return names;
}
