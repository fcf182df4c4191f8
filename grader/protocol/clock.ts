// The ways to read the time, for a process whose clock is not the machine's. Both sides use them.
import { BUILTIN_VALUES } from './builtins.ts';

const RealDate = Date;

/** `Date`, with `now` for the present moment. */
export function dateWithClock(now: () => number): DateConstructor {
  return new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (_, args, newTarget) =>
      Reflect.construct(RealDate, args.length > 0 ? args : [now()], newTarget),
  });
}

export function replaceDate(now: () => number): void {
  const date = dateWithClock(now);
  globalThis.Date = date;
  RealDate.prototype.constructor = date;
  BUILTIN_VALUES.add('Date', date);
}

/** `process.hrtime`, from a clock in milliseconds. */
export function hrtimeFrom(now: () => number): NodeJS.HRTime {
  const nanoseconds = (): number => Math.round(now() * 1e6);
  const hrtime = ([seconds, rest]: [number, number] = [0, 0]): [number, number] => {
    const elapsed = nanoseconds() - seconds * 1e9 - rest;
    return [Math.floor(elapsed / 1e9), elapsed % 1e9];
  };
  return Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) });
}
