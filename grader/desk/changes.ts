// Checks what the page asks to save. An entry is kept for ever, so nothing doubtful is written.
import { isDeepStrictEqual } from 'node:util';
import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { quote } from '../intake/entry.ts';
import type { Change, Facts, Item, MarkingEntry } from '../model/marking.ts';
import type { Criterion } from '../model/rubric.ts';
import { sumPoints } from '../score/points.ts';
import { UsageError } from '../support/errors.ts';
import type { DismissRequest, SaveRequest } from './api.ts';

const LONGEST = { marker: 60, id: 2000, text: 10_000, code: 100_000 };
const MOST_CHANGES = 10_000;
const RELOAD = 'Reload the page, and try again.';

/** What a change may refer to. */
export interface Known {
  criteria: Criterion[];
  hasStudent(id: string): boolean;
  hasTest(id: string): boolean;
  hasCause(id: string): boolean;
  item(id: string): Item | undefined;
  entry(id: string): MarkingEntry | undefined;
}

/** The page answers this by asking for a reason. */
export class ReasonNeeded extends UsageError {}

const fields = (properties: Record<string, object>, ...optional: string[]): object => ({
  type: 'object',
  properties,
  required: Object.keys(properties).filter((name) => !optional.includes(name)),
  additionalProperties: false,
});
const id = { type: 'string', minLength: 1, maxLength: LONGEST.id };
const ids = { type: 'array', items: id, maxItems: MOST_CHANGES };
const text = { type: 'string', maxLength: LONGEST.text };
const words = { ...text, pattern: '\\S' };
const points = { type: 'number' };
const line = { type: 'integer', minimum: 1 };
const passage = fields({ file: id, from: line, to: line, code: { ...text, maxLength: LONGEST.code } });

const SHAPES: Record<keyof Facts, [key: string[], value: object]> = {
  score: [['student', 'criterion'], { anyOf: [points, { const: 'items' }] }],
  total: [['student'], points],
  adjustment: [['student', 'id'], fields({ points, text })],
  comment: [['student', 'id'], fields({ text: words, criterion: id, passage }, 'criterion', 'passage')],
  item: [['id'], fields({ text: words, points, criterion: id }, 'criterion')],
  use: [['student', 'item'], fields({ passage }, 'passage')],
  cause: [['cause'], fields({ text: words })],
  test: [['test'], { enum: ['credit', 'drop'] }],
  share: [['marker'], fields({ students: ids, criteria: ids }, 'students', 'criteria')],
};

const ajv = new Ajv({ discriminator: true, meta: false, validateSchema: false });
const isSaveRequest = ajv.compile<SaveRequest>(
  fields({
    marker: { type: 'string' },
    changes: {
      type: 'array',
      maxItems: MOST_CHANGES,
      items: {
        type: 'object',
        discriminator: { propertyName: 'kind' },
        oneOf: Object.entries(SHAPES).map(([kind, [key, value]]) =>
          fields(
            {
              kind: { const: kind },
              key: fields(Object.fromEntries(key.map((name) => [name, id]))),
              value: { anyOf: [value, { type: 'null' }] },
              replaces: ids,
              reason: text,
            },
            'reason',
          ),
        ),
      },
    },
  }),
);

const isDismissRequest = ajv.compile<DismissRequest>(
  fields({
    marker: { type: 'string' },
    note: { ...words, nullable: true },
    digests: { type: 'array', items: id, minItems: 2, maxItems: 2 },
  }),
);

export const readSaveRequest = (body: string): SaveRequest => readRequest(body, isSaveRequest);
export const readDismissRequest = (body: string): DismissRequest => readRequest(body, isDismissRequest);

function readRequest<Request extends { marker: string }>(
  body: string,
  isSound: ValidateFunction<Request>,
): Request {
  let request: unknown;
  try {
    request = JSON.parse(body);
  } catch {
    throw new UsageError(`The request is not JSON. ${RELOAD}`);
  }
  if (isSound(request)) return { ...request, marker: checkMarker(request.marker) };
  throw new UsageError(explain(isSound.errors?.[0] as ErrorObject));
}

function explain({ keyword, instancePath, params, message }: ErrorObject): string {
  const field = instancePath.split('/').at(-1);
  if (keyword === 'maxLength') return `The ${field} is over ${params.limit} characters. Shorten it.`;
  if (keyword === 'maxItems')
    return `One save can hold at most ${params.limit} ${field}. Make fewer at once.`;
  if (keyword === 'pattern') return `The ${field} is empty. Write something, or remove it.`;
  return `The request cannot be used: ${instancePath.slice(1) || 'it'} ${message}. ${RELOAD}`;
}

export function checkMarker(given: string): string {
  const name = given.trim().normalize();
  if (name.length <= LONGEST.marker && /[\p{L}\p{N}]/u.test(name) && !/\p{Cc}/u.test(name)) return name;
  throw new UsageError(`Give the marker a name on one line, of 1 to ${LONGEST.marker} characters.`);
}

/** Throws at the first change that cannot be saved. A change may use an item that an earlier one makes. */
export function checkChanges({ marker, changes }: SaveRequest, before: Known): void {
  const items = new Map<string, Item | undefined>();
  const known: Known = { ...before, item: (id) => (items.has(id) ? items.get(id) : before.item(id)) };
  for (const change of changes) {
    if ('student' in change.key) checkStudent(change.key.student, known);
    // What has gone from the rubric can still be taken away.
    if (change.value !== null) checkValue(change, known);
    checkReplaced(change, marker, known);
    if (change.kind === 'item') items.set(change.key.id, change.value ?? undefined);
  }
}

function checkValue({ kind, key, value }: Change, known: Known): void {
  if (value === null) return;
  const most = sumPoints(known.criteria.map(({ points }) => points));
  if (typeof value === 'object') {
    const own = 'criterion' in value && value.criterion ? criterionOf(value.criterion, known).points : most;
    if ('points' in value) checkRange('The points', value.points, -own, own);
    if ('passage' in value && value.passage && value.passage.to < value.passage.from)
      throw new UsageError('The lines end before they begin. Select them again.');
  }
  if (kind === 'score') {
    const { title, points } = criterionOf(key.criterion, known);
    if (value !== 'items') checkRange(`The mark for ${quote(title)}`, value, 0, points);
  }
  if (kind === 'total') checkRange('The total', value, 0, most);
  if (kind === 'use' && !known.item(key.item)) refuseUnknown('item', key.item);
  if (kind === 'test' && !known.hasTest(key.test)) refuseUnknown('test', key.test);
  if (kind === 'cause' && !known.hasCause(key.cause)) refuseUnknown('cause of failure', key.cause);
  if (kind === 'share') {
    checkMarker(key.marker);
    for (const student of value.students ?? []) checkStudent(student, known);
    for (const criterion of value.criteria ?? []) criterionOf(criterion, known);
  }
}

function checkReplaced(change: Change, marker: string, known: Known): void {
  for (const id of change.replaces) {
    const entry = known.entry(id);
    if (entry?.kind !== change.kind) refuseUnknown(`${change.kind} entry`, id);
    const isOverruled =
      entry.marker !== marker && isMark(entry) && !isDeepStrictEqual(entry.value, change.value);
    if (isOverruled && !change.reason?.trim())
      throw new ReasonNeeded(
        `This replaces a mark from ${entry.marker}. Give a reason, which only staff see.`,
      );
  }
}

function isMark({ kind, value }: MarkingEntry): boolean {
  return value !== null && (kind === 'score' || kind === 'total' || kind === 'adjustment');
}

function checkRange(what: string, value: number, least: number, most: number): void {
  if (value < least || value > most)
    throw new UsageError(`${what} cannot be ${value}. Give a number from ${least} to ${most}.`);
}

function checkStudent(id: string, known: Known): void {
  if (!known.hasStudent(id)) refuseUnknown('student', id);
}

function criterionOf(id: string, { criteria }: Known): Criterion {
  return criteria.find((criterion) => criterion.id === id) ?? refuseUnknown('criterion', id);
}

function refuseUnknown(what: string, id: string): never {
  throw new UsageError(`There is no ${what} ${quote(id)}. ${RELOAD}`);
}
