import { type Criterion, HIDDEN_TAG, type TestSelector } from '../../model/rubric.ts';
import { KINDS } from '../../score/kinds.ts';
import type { WrittenCriterion } from './file.ts';
import { asJson, didYouMean, type FieldPath, type Mistake, oneOf } from './mistakes.ts';
import { tidy } from './paths.ts';

/** A criterion's place in the file. `written` is absent where the schema found it malformed. */
export interface CriterionSlot {
  id?: string;
  written?: WrittenCriterion;
}

type ById = Map<string, Criterion | undefined>;

export function withDefaults({
  requires = [],
  faults: _faults,
  correct: _correct,
  ...written
}: WrittenCriterion): Criterion {
  const kind = written.kind ?? (written.structure ? 'structure' : 'tests');
  return {
    ...written,
    ...(written.tests && { tests: written.tests.map(tidySelector) }),
    ...(written.files && { files: written.files.map(tidy) }),
    kind,
    scoring: written.scoring ?? (KINDS[kind].judgesSource ? 'all-or-nothing' : 'shared'),
    extraCredit: written.extraCredit ?? false,
    requires: [...new Set([requires].flat())],
  };
}

export function tidySelector<T extends TestSelector>(selector: T): T {
  return selector.file ? { ...selector, file: tidy(selector.file).replace(/\/$/, '') } : selector;
}

/** Finds what a schema cannot: fields that contradict each other, and ids that lead nowhere. */
export function checkCriteria(slots: CriterionSlot[]): Mistake[] {
  const byId: ById = new Map();
  for (const { id, written } of slots) {
    if (id !== undefined && !byId.has(id)) byId.set(id, written && withDefaults(written));
  }
  const mistakes = slots.flatMap(({ id, written }, index) => {
    const own = [
      ...checkId(id, index, slots),
      ...(written ? [...checkFields(written), ...checkLinks(withDefaults(written), byId)] : []),
    ];
    return own.map(({ field, problem }) => ({ field: ['criteria', index, ...field], problem }));
  });
  for (const cycle of findCycles(byId)) {
    mistakes.push({
      field: ['criteria', slots.findIndex(({ id }) => id === cycle[0]), 'requires'],
      problem: `goes in a circle (${cycle.map(asJson).join(' requires ')}), but no line may depend on itself`,
    });
  }
  return mistakes;
}

function checkId(id: string | undefined, index: number, slots: CriterionSlot[]): Mistake[] {
  if (id === undefined) return [];
  const first = slots.findIndex((slot) => slot.id === id);
  const reserved = `is ${asJson(id)}, but the tag "${HIDDEN_TAG}" marks hidden tests, so choose another id`;
  return [
    ...when(id.toLowerCase() === HIDDEN_TAG, ['id'], reserved),
    ...when(first < index, ['id'], `is ${asJson(id)}, as criteria[${first}].id is, but ids must differ`),
  ];
}

function checkFields(written: WrittenCriterion): Mistake[] {
  const { kind, points, structure, scoring, tests, config, items = [] } = withDefaults(written);
  const hasRules = Boolean(structure?.required?.length || structure?.banned?.length);
  return [
    ...when(
      Number(points.toFixed(4)) !== points,
      ['points'],
      `is ${points}, but it may have at most four decimal places`,
    ),
    ...when(
      KINDS[kind].rules === 'required' && !hasRules,
      ['structure'],
      'has no rule, but a "structure" line needs at least one under "required" or "banned"',
    ),
    ...when(
      KINDS[kind].rules === 'forbidden' && structure !== undefined,
      ['kind'],
      `is "${kind}", but a line that has a "structure" must be of kind "structure" or "manual"`,
    ),
    ...when(
      !KINDS[kind].hasTests && tests !== undefined,
      ['tests'],
      `selects tests, but no test earns the points of a "${kind}" line, so leave it out or change the line's "kind"`,
    ),
    ...when(
      new Set(items.map(({ id }) => id)).size < items.length,
      ['items'],
      'has two items with the same id, so give each its own',
    ),
    ...when(
      kind !== 'lint' && config !== undefined,
      ['config'],
      'is only for a "lint" line, so leave it out or change the line\'s "kind"',
    ),
    ...(['files', 'faults', 'correct'] as const).flatMap((field) =>
      when(
        !KINDS[kind].triesTests && written[field] !== undefined,
        [field],
        'is only for a "student-tests" line, so leave it out or change the line\'s "kind"',
      ),
    ),
    ...when(
      Boolean(KINDS[kind].triesTests) && !written.files,
      ['files'],
      'is missing, but a "student-tests" line must name the test files that students write, as in ["leap.test.ts"]',
    ),
    ...when(
      Boolean(KINDS[kind].triesTests) && !written.faults,
      ['faults'],
      'is missing, but a "student-tests" line must list the faults to catch, as in ["faults/*"]',
    ),
    ...when(
      scoring === 'all-or-nothing' && (tests ?? []).some(({ weight }) => weight !== undefined),
      ['tests'],
      'has a weight, but all the tests of an "all-or-nothing" line must pass, so leave it out or share the points',
    ),
    ...when(
      KINDS[kind].judgesSource && scoring === 'shared',
      ['scoring'],
      `is "shared", but a "${kind}" line is always "all-or-nothing"`,
    ),
    ...when(
      !KINDS[kind].isAutomatic && written.scoring !== undefined,
      ['scoring'],
      `is ${asJson(scoring)}, but a person marks a "manual" line, so leave it out`,
    ),
  ];
}

function checkLinks({ kind, requires, structure }: Criterion, byId: ById): Mistake[] {
  const testedBy = structure?.testedBy ?? [];
  const onlyBans =
    KINDS[kind].rules === 'required' && !structure?.required?.length && Boolean(structure?.banned?.length);
  // An id that is unknown or malformed has a sentence of its own.
  const isTested =
    testedBy.length > 0 || requires.some((id) => !KINDS[byId.get(id)?.kind ?? 'tests'].judgesSource);
  return [
    ...requires.flatMap((id) => checkLink(['requires'], id, ['tests', 'structure'], byId)),
    ...testedBy.flatMap((id) => checkLink(['structure', 'testedBy'], id, ['tests'], byId)),
    ...when(
      onlyBans && !isTested,
      ['structure'],
      'only bans constructs, which an empty file satisfies, so the line must name a tested one in "requires" or "testedBy"',
    ),
  ];
}

function checkLink(field: FieldPath, id: string, kinds: string[], byId: ById): Mistake[] {
  if (!byId.has(id)) {
    const ids = [...byId.keys()];
    const problem = `names ${asJson(id)}${didYouMean(id, ids)}, but the ids in this rubric are ${oneOf(ids)}`;
    return [{ field, problem }];
  }
  const kind = byId.get(id)?.kind;
  return when(
    kind !== undefined && !kinds.includes(kind),
    field,
    `names ${asJson(id)}, a "${kind}" line, but it may name only lines of kind ${oneOf(kinds)}`,
  );
}

function findCycles(byId: ById): string[][] {
  const cycles: string[][] = [];
  const finished = new Set<string>();
  const visit = (id: string, trail: string[]): void => {
    if (trail.includes(id)) {
      cycles.push([...trail.slice(trail.indexOf(id)), id]);
    } else if (!finished.has(id)) {
      for (const next of byId.get(id)?.requires ?? []) visit(next, [...trail, id]);
      finished.add(id);
    }
  };
  for (const id of byId.keys()) visit(id, []);
  return cycles;
}

function when(isWrong: boolean, field: FieldPath, problem: string): Mistake[] {
  return isWrong ? [{ field, problem }] : [];
}
