/** (+ a b) */
export function sum(a: number, b: number): number {
  return a + b;
}

/** (+ (* a b) (* c d)) */
export function sumOfProducts(a: number, b: number, c: number, d: number): number {
  return a * b + c * d;
}

/** (if (> a b) c d) */
export function choose(a: number, b: number, c: number, d: number): number {
  return a > b ? c : d;
}

/** (* x x) */
export function square(x: number): number {
  return x * x;
}
