// Says a test's failure in the terms of HTTP.
import { STATUS_CODES } from 'node:http';
import { firstStudentFrame } from '../../bridge/stack.ts';
import { neverSettled } from '../../bridge/stop.ts';
import type { Exchange, Failure, Verdict } from '../../model/run.ts';
import { clip } from '../../support/words.ts';

/** One request, and as much of its response as has come. */
export interface Recording {
  method: string;
  path: string;
  sent: string;
  status?: number;
  location?: string;
  received: string;
  isEnded?: boolean;
  /** The stack of an error that nothing caught while the request was open. */
  uncaught?: string;
}

export const KEPT_BYTES = 6000;
const MOST_SHOWN = 600;
const ERROR_PAGE = /^<!DOCTYPE html>.*<title>Error<\/title>.*<pre>(.*?)(?:<\/pre>|$)/s;
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', '#39': "'", nbsp: ' ' };
/** The words of supertest and of chai-http. */
const WRONG_STATUS = /^expected (?:(\d{3}) ".*", got|.* to have status code (\d{3}) but got) (\d{3})\b/;
const WRONG_BODY = /^expected .* response body, got /s;
const NO_APP = /\b(?:app|server)\.address is not a function/;
const NOT_CONNECTED = /ECONNREFUSED|fetch failed/;

/** `refused` is where the last connection went, if nothing was there. */
export function explainExchanges(
  verdict: Verdict,
  recent: Recording[],
  refused: string | undefined,
): Verdict {
  if (!verdict.failure) return verdict;
  const last = recent.at(-1);
  // The calls that made the server would not repeat the failure.
  const { calls: _, ...rest } = verdict.failure;
  const failure: Failure = last ? { ...rest, exchanges: recent.map(toExchange) } : verdict.failure;
  const saying = (message: string): Verdict => ({ ...verdict, failure: { ...failure, message } });
  if (NO_APP.test(failure.message))
    return saying('The test needs your app or your server, and got something else. Check what you export.');
  if (refused !== undefined && NOT_CONNECTED.test(failure.message))
    return saying(nobodyAt(clip(refused, 200)));
  if (!last) return verdict;

  const isWaiting = failure.message === neverSettled(false).message;
  const open = recent.findLast(({ isEnded }) => !isEnded);
  const stack = isWaiting ? open?.uncaught : last.status === 500 ? textOf(last.received) : undefined;
  const location = stack === undefined ? undefined : firstStudentFrame(stack);
  if (stack !== undefined && (isWaiting || (location && verdict.outcome === 'wrong-answer'))) {
    const { exchanges, output } = failure;
    const message = clip(withoutFrames(stack), MOST_SHOWN);
    const errorName = /^\w{1,100}(?=: )/.exec(message)?.[0] ?? 'Error';
    const crash = { message, errorName, exchanges, ...(location && { location }), ...(output && { output }) };
    return { ...verdict, outcome: 'crash', failure: crash };
  }
  if (isWaiting && open) {
    return saying(
      `Your server never finished answering ${open.method} ${clip(open.path, 200)}. ` +
        'Every way through a handler must end the response, or pass the request on.',
    );
  }
  const status = WRONG_STATUS.exec(failure.message);
  if (status) {
    const [expected, actual] = [status[1] ?? status[2], status[3]].map((code = '') =>
      `${code} ${STATUS_CODES[code] ?? ''}`.trim(),
    );
    const message = 'The response has the wrong status.';
    return { ...verdict, failure: { ...failure, message, expected, actual, compared: { kind: 'value' } } };
  }
  return WRONG_BODY.test(failure.message) && failure.expected !== undefined
    ? saying('The response has the wrong body.')
    : { ...verdict, failure };
}

function nobodyAt(place: string): string {
  return (
    `The test tried to reach ${place}, and no server of yours is listening there. ` +
    'Check the port that you listen on, and where you redirect to. Graded code has no network.'
  );
}

function toExchange({ method, path, sent, status, location, received }: Recording): Exchange {
  const body = (status ?? 0) >= 400 ? withoutFrames(textOf(received)) : received;
  return {
    method,
    path: clip(path, MOST_SHOWN),
    ...(sent !== '' && { requestBody: clip(sent, MOST_SHOWN) }),
    ...(status !== undefined && { status }),
    ...(location !== undefined && { location: clip(location, MOST_SHOWN) }),
    ...(body !== '' && { responseBody: clip(body, MOST_SHOWN) }),
  };
}

/** Express puts an error's stack, or "Cannot GET /", in a page. */
function textOf(body: string): string {
  const [, html] = ERROR_PAGE.exec(body) ?? [];
  if (html === undefined) return body;
  return html
    .replaceAll('<br>', '\n')
    .replace(/&(lt|gt|amp|quot|#39|nbsp);/g, (_, name) => ENTITIES[name] ?? '');
}

function withoutFrames(text: string): string {
  return text.replace(/\n {4}at .*/s, '');
}
