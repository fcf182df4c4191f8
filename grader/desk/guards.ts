// Keeps the class from other users of this machine, and from other pages in the marker's browser.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { REPORT_STYLE_SOURCE } from '../report/html.ts';
import { PAIR_STYLE_SOURCE } from '../similarity/pages/index.ts';

export const LOOPBACK = '127.0.0.1';

/** With any port, so that a tunnel may forward the desk to another. */
const OWN_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/;

export const policy: MiddlewareHandler = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    // The preview is a frame's `srcdoc`, which inherits this policy. So does a pair's page while its names are masked.
    styleSrc: ["'self'", REPORT_STYLE_SOURCE, PAIR_STYLE_SOURCE],
    imgSrc: ['data:'],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  referrerPolicy: 'no-referrer',
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
});

export const noCaching: MiddlewareHandler = async (context, next) => {
  await next();
  context.res.headers.set('Cache-Control', 'no-store');
};

/** Another site can point its own name at loopback, but the browser then sends that name as the host. */
export const ownPageOnly: MiddlewareHandler = ({ req }, next) => {
  const [host = '', origin] = [req.header('Host'), req.header('Origin')];
  if (OWN_HOST.test(host) && (origin === undefined || origin === `http://${host}`)) return next();
  throw new HTTPException(403, {
    message: 'The desk answers only its own page. Open the address that "rubricon desk" printed.',
  });
};

export function requireToken(token: string): MiddlewareHandler {
  const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();
  const expected = digestOf(`Bearer ${token}`);
  return ({ req }, next) => {
    if (timingSafeEqual(digestOf(req.header('Authorization') ?? ''), expected)) return next();
    throw new HTTPException(401, {
      message:
        'The token is missing or out of date. Open the whole address that "rubricon desk" printed: it is new at each start.',
    });
  };
}
