export { compareWorks } from './compare.ts';
export { createExplainer, explainPair } from './explain.ts';
export { isComparable } from './tokens.ts';
