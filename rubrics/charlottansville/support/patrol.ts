import fc from 'fast-check';

const KINDS = ['streaker', 'dressed student', 'lecturer', 'sandwich', 'streaker next door'] as const;

/** Who and what is around when an officer's tick begins, in order of arrival. */
export const anyCrowd = fc.array(fc.constantFrom(...KINDS), { maxLength: 4 });

/** The names of those who must be arrested. Each is named by its kind and its place in the crowd. */
export function dueForArrest(crowd: string[]): string[] {
  return crowd.flatMap((kind, index) => (kind === 'streaker' ? [`${kind} ${index}`] : []));
}
