// HTTP to Canvas, one request at a time. The token goes to Canvas's own origin and into no message, so
// redirects are followed here and never by `fetch`.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, UsageError } from '../../../support/errors.ts';
import { MEGABYTE } from '../../../support/sizes.ts';
import { clip } from '../../../support/words.ts';

const MOST_ANSWER_BYTES = 64 * MEGABYTE;
const MOST_PAGES = 1000;
const MOST_REDIRECTS = 5;
const MOST_TRIES = { throttled: 8, unanswered: 3 };
const TIMEOUT_MILLISECONDS = 300_000;
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

export class CanvasError extends UsageError {
  /** Of Canvas's refusal. It is 0 where Rubricon did the refusing, and absent where no answer came. */
  status?: number;
}

export interface Site {
  url: string;
  course: number | string;
}

export interface Client {
  /** The course's address. */
  address: string;
  /** A path is under the course, unless it starts with `/api/`. */
  get<T>(path: string): Promise<T>;
  list<T>(path: string): Promise<T[]>;
  /** It is repeated only if Canvas says that it did not run. */
  put(path: string, body: object): Promise<void>;
  download(url: string, mostBytes: number): Promise<Buffer>;
  /** Gives the new file's id. */
  upload(path: string, file: File): Promise<string>;
}

interface Answer {
  status: number;
  headers: Headers;
  body: Buffer;
}

interface Sending {
  method?: string;
  body?: string | FormData;
  mostBytes?: number;
  isAnonymous?: boolean;
}

export function openClient(
  site: Site,
  token: string | undefined,
  pause: (milliseconds: number) => Promise<unknown> = sleep,
): Client {
  const home = URL.canParse(site.url) ? new URL(site.url) : undefined;
  const isLocal = LOOPBACK.test(home?.hostname ?? '');
  const isSafe = ({ protocol, hostname, username, password }: URL): boolean =>
    !username &&
    !password &&
    (protocol === 'https:' || (protocol === 'http:' && isLocal && LOOPBACK.test(hostname)));
  if (!home || !isSafe(home))
    throw new UsageError(
      'The url of Canvas in the course file must start with https:// and hold no password. Copy it from your browser.',
    );
  const secret = token?.trim() ?? '';
  if (!/^[!-~]+$/.test(secret))
    throw new UsageError(
      'Set CANVAS_TOKEN to an access token, and nothing else. Make one in Canvas under Account, Settings, New Access Token.',
    );
  const { origin } = home;
  const hide = (text: string): string => text.replaceAll(secret, '[token]');
  const failure = (message: string, status?: number): CanvasError =>
    Object.assign(new CanvasError(hide(message)), { status });
  const urlOf = (path: string): URL =>
    new URL(path.startsWith('/api/') ? path : `/api/v1/courses/${site.course}${path}`, origin);

  function follow(link: string, from: URL): URL {
    const url = URL.canParse(link, from.href) ? new URL(link, from) : undefined;
    if (url && isSafe(url)) return url;
    throw failure('Canvas gave an address that is not https, so it was not used.', 0);
  }

  async function ask(url: URL, sending: Sending): Promise<Answer> {
    const { method, body, mostBytes = MOST_ANSWER_BYTES, isAnonymous } = sending;
    const response = await fetch(url, {
      method,
      body,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
      headers: {
        // Ids have 64 bits, which is more than a number holds.
        accept: 'application/json+canvas-string-ids, */*',
        ...(typeof body === 'string' && { 'content-type': 'application/json' }),
        ...(url.origin === origin && !isAnonymous && { authorization: `Bearer ${secret}` }),
      },
    });
    const limit = response.status < 300 ? mostBytes : MOST_ANSWER_BYTES;
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > limit) throw failure(`${url.host} sent more than the ${limit} bytes that were expected.`, 0);
      chunks.push(chunk);
    }
    return { status: response.status, headers: response.headers, body: Buffer.concat(chunks) };
  }

  async function request(url: URL, sending: Sending = {}): Promise<Answer> {
    for (let tries = 1; ; tries++) {
      const mayRepeat = !sending.method && tries < MOST_TRIES.unanswered;
      const answer = await ask(url, sending).catch((error: Error) => {
        if (error instanceof CanvasError) throw error;
        if (mayRepeat) return undefined;
        throw failure(`No answer came from ${url.host} (${messageOf(error.cause ?? error)}).`);
      });
      if (answer && answer.status < 400) return answer;
      if (answer && !(isThrottled(answer) ? tries < MOST_TRIES.throttled : mayRepeat && answer.status >= 500))
        throw failure(refusalOf(url, answer, hide(answer.body.toString())), answer.status);
      await pause(250 * 2 ** tries);
    }
  }

  function parse<T>({ status, body }: Answer): T {
    try {
      if (status < 300) return JSON.parse(hide(body.toString()));
    } catch {
      // It is a page for people, such as one for signing in.
    }
    throw failure(
      `${origin} does not answer as Canvas does (${status}). Check its url in the course file.`,
      0,
    );
  }

  const send = async <T>(method: string, path: string, body: object): Promise<T> =>
    parse(await request(urlOf(path), { method, body: JSON.stringify(body) }));

  return {
    address: `${origin}/courses/${site.course}`,
    get: async (path) => parse(await request(urlOf(path))),
    put: (path, body) => send('PUT', path, body),
    async list<T>(path: string) {
      const items: T[] = [];
      let url = urlOf(path);
      url.searchParams.set('per_page', '100');
      for (let page = 0; page < MOST_PAGES; page++) {
        const answer = await request(url);
        items.push(...parse<T[]>(answer));
        const next = /<([^<>]*)>\s*;\s*rel="?next\b/.exec(answer.headers.get('link') ?? '')?.[1];
        if (!next) return items;
        url = follow(next, url);
        if (url.origin !== origin)
          throw failure(`Canvas's next page is at ${url.origin}. If that is Canvas, make it the url.`, 0);
      }
      throw failure(`Canvas's list at ${url.pathname} goes on for more than ${MOST_PAGES} pages.`, 0);
    },
    async download(link, mostBytes) {
      let url = follow(link, home);
      let isAnonymous = false;
      for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
        // Another host does not get to choose what is read with the token.
        isAnonymous ||= url.origin !== origin;
        const { status, headers, body } = await request(url, { mostBytes, isAnonymous });
        if (status < 300) return body;
        url = follow(headers.get('location') ?? '', url);
      }
      throw failure(`The file's address redirects more than ${MOST_REDIRECTS} times.`, 0);
    },
    async upload(path, file) {
      const { name, size, type } = file;
      const ticket = await send<{ upload_url: string; upload_params?: Record<string, string> }>(
        'POST',
        path,
        {
          name,
          size,
          content_type: type,
        },
      );
      const body = new FormData();
      for (const [key, value] of Object.entries(ticket.upload_params ?? {})) body.append(key, value);
      body.append('file', file);
      const url = follow(ticket.upload_url, home);
      const stored = await request(url, { method: 'POST', body, isAnonymous: true });
      const location = stored.headers.get('location');
      const { id } = parse<{ id?: string }>(location ? await request(follow(location, url)) : stored);
      if (!id) throw failure('Canvas gave the uploaded report no id.', 0);
      return id;
    },
  };
}

function isThrottled({ status, body }: Answer): boolean {
  return status === 429 || (status === 403 && body.includes('Rate Limit Exceeded'));
}

/** It leaves out the query, which may hold a signature. */
function refusalOf({ host, pathname }: URL, answer: Answer, text: string): string {
  const { status, headers } = answer;
  const said = /"(?:message|error)"\s*:\s*"([^"]*)"/.exec(text)?.[1];
  const start = `${host} answered ${status} for ${pathname}${said ? ` (${clip(said, 200)})` : ''}.`;
  if (isThrottled(answer)) return `${start} It is limiting requests, so wait a few minutes.`;
  if (status === 401 && headers.has('www-authenticate')) return `${start} Set CANVAS_TOKEN to a new token.`;
  if (status === 401 || status === 403)
    return `${start} Use the token of somebody who may grade this course.`;
  return status === 404 ? `${start} Check Canvas's numbers in the course file.` : start;
}
