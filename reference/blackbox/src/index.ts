export { BlackBoxGame, type Status } from './game';
export type { Square } from './square';
