// The tests import only this file, so keep everything below exported.
export { extend } from './extension';
export { Dean, Professor } from './faculty';
export { playGameAsAPH } from './game';
export { PoliceOfficer } from './police';
export * from './provided/index';
export { Student } from './student';
export { choose, square, sum, sumOfProducts } from './warm-up';
