/** @module-tag hidden */
import request from 'supertest';
import { test } from 'vitest';
import { createApp } from '../starter/src/app.js';

test('a name cannot be taken twice', { tags: ['create'] }, async () => {
  const app = createApp();
  await request(app).post('/links').send({ name: 'map', url: 'https://example.org/north' });
  const second = request(app).post('/links').send({ name: 'map', url: 'https://example.org/south' });
  await second.expect(409, { error: 'That name is taken' });
});

test('a request with no body is refused', { tags: ['create'] }, async () => {
  await request(createApp()).post('/links').expect(400);
});

test('an unknown name is not found', { tags: ['follow'] }, async () => {
  await request(createApp()).get('/go/nowhere').expect(404, { error: 'No such link' });
});
