import request from 'supertest';
import { test } from 'vitest';
import { createApp } from '../src/app.js';

const link = { name: 'docs', url: 'https://example.com/docs' };

test('POST /links answers 201 with the link', { tags: ['create'] }, async () => {
  await request(createApp()).post('/links').send(link).expect(201, link);
});

test('a link with no URL gets 400', { tags: ['create'] }, async () => {
  await request(createApp())
    .post('/links')
    .send({ name: 'docs' })
    .expect(400, { error: 'Give a name and a URL' });
});

test('GET /go/docs redirects to the link called docs', { tags: ['follow'] }, async () => {
  const app = createApp();
  await request(app).post('/links').send(link);
  await request(app).get('/go/docs').expect(302).expect('Location', link.url);
});
