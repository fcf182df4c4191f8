const LOCALES = ['en', 'fr', 'es', 'pt', 'nl', 'de', 'it', 'sv', 'da', 'nb', 'tr', 'cy'];
const CLOCK =
  /\s(上午|下午|午前|午後|오전|오후)? ?(\d\d?)(?: ?h ?|[._:])?(\d\d) ?(?:([ap])\.? ?m\.?|uur|uhr)?$/;
const AFTERNOON = /^(?:p|下午|午後|오후)$/;

const monthNames = new Map<string, string[]>();

/** Reads `Oct 5, 2026 941 PM` and its kin in other locales. Gives nothing for a date that is in doubt. */
export function readBrightspaceTime(label: string): string | undefined {
  const text = label.toLowerCase().replace(/\s+/g, ' ').trim();
  const clock = CLOCK.exec(text);
  const date = clock && readDate(text.slice(0, clock.index));
  if (!clock || !date) return undefined;
  const [, before, hours, minutes, half = before] = clock;
  const hour = half ? (Number(hours) % 12) + (AFTERNOON.test(half) ? 12 : 0) : Number(hours);
  const [year, month, day] = date.map((number) => String(number).padStart(2, '0'));
  const time = `${year}-${month}-${day}T${String(hour).padStart(2, '0')}:${minutes}:00`;
  return new Date(`${time}Z`).toJSON()?.startsWith(time) ? time : undefined;
}

function readDate(text: string): number[] | undefined {
  const numbers = text.match(/\d+/g)?.map(Number) ?? [];
  const year = numbers.find((number) => number > 1900);
  const [first, second, third] = numbers.filter((number) => number !== year);
  if (!year || !first || third) return undefined;
  if (!second) {
    const month = monthIn(text);
    return month ? [year, month, first] : undefined;
  }
  if (numbers[0] === year || second > 12 || first === second) return [year, first, second];
  return first > 12 || text.includes('.') ? [year, second, first] : undefined;
}

/** The last word is tried first, as a weekday may come before it and look like a month. */
function monthIn(text: string): number | undefined {
  for (const word of text.match(/\p{L}{3,}/gu)?.reverse() ?? []) {
    for (const locale of LOCALES) {
      const months = monthsOf(locale).flatMap((name, index) => (name.startsWith(word) ? index + 1 : []));
      if (months.length === 1) return months[0];
    }
  }
  return /\bmrt\b/.test(text) ? 3 : undefined;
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
