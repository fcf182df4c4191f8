// The routes that api.ts describes, and the page that calls them.
import { readFile } from 'node:fs/promises';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { FolderInUse } from '../batch/store/folder.ts';
import { AssignmentError, UsageError } from '../support/errors.ts';
import { runtimeFile } from '../support/paths.ts';
import { MEGABYTE } from '../support/sizes.ts';
import type { Refusal } from './api.ts';
import { ReasonNeeded, readDismissRequest, readSaveRequest } from './changes.ts';
import type { Desk } from './desk.ts';
import { noCaching, ownPageOnly, policy, requireToken } from './guards.ts';

const MOST_MEGABYTES = 4;
const ASSETS = { 'desk-page.js': 'text/javascript', 'desk-page.css': 'text/css' };

/** It holds nothing of the class, so it needs no token. */
const SHELL = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Marking desk</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/desk-page.css">
<script type="module" src="/desk-page.js"></script>
</head>
<body>
<div id="desk"></div>
<noscript>The marking desk needs JavaScript. Turn it on for this address.</noscript>
</body>
</html>
`;

export function deskRoutes(desk: Desk, token: string, onFault: (error: Error) => void): Hono {
  const app = new Hono().use(policy, noCaching, ownPageOnly);
  app.get('/', (c) => c.html(SHELL));
  for (const [name, type] of Object.entries(ASSETS)) {
    app.get(`/${name}`, async (c) =>
      c.body(await readFile(runtimeFile(name), 'utf8'), 200, { 'Content-Type': `${type}; charset=utf-8` }),
    );
  }

  app.use(requireToken(token));
  app.get('/api/class', async (c) => c.json(await desk.showClass()));
  app.get('/api/failures', async (c) => c.json(await desk.showFailures()));
  app.get('/api/students/:id', async (c) => c.json(await desk.showStudent(c.req.param('id'))));
  app.get('/api/students/:id/preview', async (c) => c.json(await desk.preview(c.req.param('id'))));
  app.get('/api/leads/:key', async (c) => c.json(await desk.showLead(c.req.param('key'))));
  app.get('/api/leads/:key/page', async (c) =>
    c.json(await desk.downloadLead(c.req.param('key'), c.req.query('aliases') !== undefined)),
  );
  const limited = bodyLimit({ maxSize: MOST_MEGABYTES * MEGABYTE, onError: refuseLarge });
  app.post('/api/changes', limited, async (c) =>
    c.json(await desk.save(readSaveRequest(await c.req.text()))),
  );
  app.post('/api/leads/:key', limited, async (c) =>
    c.json(await desk.dismissLead(c.req.param('key'), readDismissRequest(await c.req.text()))),
  );
  app.post('/api/publish', async (c) => c.json(await desk.publish()));

  app.notFound((c) => c.json<Refusal>({ error: 'The desk has no such address. Reload the page.' }, 404));
  return app.onError((error, c) => {
    const refusal: Refusal = { error: error.message };
    if (error instanceof HTTPException) return c.json(refusal, error.status);
    if (error instanceof FolderInUse) return c.json<Refusal>({ error: IN_USE }, 423);
    if (error instanceof ReasonNeeded) return c.json<Refusal>({ ...refusal, needsReason: true }, 400);
    if (error instanceof UsageError || error instanceof AssignmentError) return c.json(refusal, 400);
    onFault(error);
    return c.json<Refusal>(
      { error: `The desk failed: ${error.message}. Its terminal has the details.` },
      500,
    );
  });
}

const IN_USE =
  'Nothing was saved, because "rubricon batch" or a publishing run is using this folder. Wait for it to finish, then try again.';

function refuseLarge(): never {
  throw new HTTPException(413, {
    message: `One save can hold at most ${MOST_MEGABYTES} MB. Make fewer changes at once.`,
  });
}
