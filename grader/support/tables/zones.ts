import { DateTime, FixedOffsetZone, IANAZone, type Zone } from 'luxon';

const OFFSET = /^(?:utc|gmt)?\s*([+-])(\d\d?):?([0-5]\d)?$/i;
const MOST_HOURS = 14;
/** Hours from UTC. CST, BST and IST mean several things, and are read only as the course's own zone. */
const ABBREVIATIONS = new Map(
  Object.entries({ EST: -5, EDT: -4, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7, CET: 1, CEST: 2 }),
);
const ENGLISHES = ['en-US', 'en-GB', 'en-CA', 'en-AU', 'en-NZ', 'en-IN'];
export const MILLISECONDS_PER_DAY = 86_400_000;

/** Asking Intl for an offset is the slow part of every sum on dates, and a class's times fall on few days. */
class RememberingZone extends IANAZone {
  readonly #offsets = new Map<number, number>();

  override offset(time: number): number {
    const day = Math.floor(time / MILLISECONDS_PER_DAY);
    const atStart = this.#offsetOn(day);
    return atStart === this.#offsetOn(day + 1) ? atStart : super.offset(time);
  }

  #offsetOn(day: number): number {
    const offset = this.#offsets.get(day) ?? super.offset(day * MILLISECONDS_PER_DAY);
    this.#offsets.set(day, offset);
    return offset;
  }
}

/** A name such as America/New_York, UTC or an offset. Never the machine's zone. */
export function readZone(text: string): Zone | undefined {
  if (/^(z|utc|gmt)$/i.test(text)) return FixedOffsetZone.utcInstance;
  const [, sign, hours, minutes = '0'] = OFFSET.exec(text) ?? [];
  if (sign) {
    const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
    return Number(hours) <= MOST_HOURS ? FixedOffsetZone.instance(offset) : undefined;
  }
  const zone = text.includes('/') ? new RememberingZone(text) : undefined;
  return zone?.isValid ? zone : undefined;
}

/** An LMS writes its times with a name such as EDT, which is a fixed offset. */
export function readAbbreviation(text: string, local: DateTime): Zone | undefined {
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
