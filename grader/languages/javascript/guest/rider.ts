import type { Pages } from '../../../protocol/page/pages.ts';

/** What rides on every message, once a suite has opened a page. */
export const riding: { pages?: Pages } = {};
