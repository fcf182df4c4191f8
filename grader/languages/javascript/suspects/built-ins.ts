import { once } from '../../../support/once.ts';

/** The names of the properties and methods of the language's everyday values. */
export const builtInMembers = once(() => {
  const classes = [Object, Array, String, Number, Map, Set, Promise, RegExp, Date, Function, Error];
  const instances = [/./.exec('a'), new Error()];
  const holders = [
    ...classes,
    ...classes.map(({ prototype }) => prototype),
    ...instances,
    Math,
    JSON,
    console,
  ];
  return new Set(holders.flatMap((holder) => Object.getOwnPropertyNames(holder)));
});
