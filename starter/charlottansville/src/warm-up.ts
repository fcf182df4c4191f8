// Question 1. A leading _ marks a parameter as unused: remove it when you use the parameter.

/** (+ a b) */
export function sum(_a: number, _b: number): number {
  throw new Error('TODO: write sum');
}

/** (+ (* a b) (* c d)) */
export function sumOfProducts(_a: number, _b: number, _c: number, _d: number): number {
  throw new Error('TODO: write sumOfProducts');
}

/** (if (> a b) c d) */
export function choose(_a: number, _b: number, _c: number, _d: number): number {
  throw new Error('TODO: write choose');
}

/** (* x x) */
export function square(_x: number): number {
  throw new Error('TODO: write square');
}
