import express from 'express';

export function createApp() {
  const app = express();
  // TODO: add the two routes
  return app;
}
