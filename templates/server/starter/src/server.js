import { createApp } from './app.js';

createApp().listen(3000, () => console.log('Listening on http://localhost:3000'));
