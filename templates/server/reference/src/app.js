import express from 'express';

export function createApp() {
  const app = express();
  const links = new Map();
  app.use(express.json());

  app.post('/links', (request, response) => {
    const { name, url } = request.body ?? {};
    if (!name || !URL.canParse(url)) return response.status(400).json({ error: 'Give a name and a URL' });
    if (links.has(name)) return response.status(409).json({ error: 'That name is taken' });
    links.set(name, url);
    response.status(201).json({ name, url });
  });

  app.get('/go/:name', (request, response) => {
    const url = links.get(request.params.name);
    if (url) response.redirect(url);
    else response.status(404).json({ error: 'No such link' });
  });

  return app;
}
