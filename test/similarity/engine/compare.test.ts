import { describe, expect, it } from 'vitest';
import type { Work } from '../../../grader/model/similarity.ts';
import { compareWorks } from '../../../grader/similarity/engine/index.ts';
import { DISGUISES, disguise } from './disguises.ts';
import { EXTENSIONS, makeClass, makeProgram, workOf } from './programs.ts';

const compare = (works: Work[], given = {}) => compareWorks(works, workOf('', given).files);
const leadsIn = (works: Work[], given = {}) =>
  compare(works, given).pairs.flatMap(({ a, b, lead }) => (lead ? [`${a} ${b}`] : []));
const renamed = (id: string, { files }: Work, seed = 1) => workOf(id, disguise(files, seed, ['renaming']));
const STARTER = makeProgram(-1, 'ts', 14);
/** Each adds two functions to the starter's fourteen. */
const onStarter = (size: number) =>
  makeClass(size, 'ts', 2).map(({ id, files }) => workOf(id, { 'main.ts': STARTER + files.get('main.ts') }));

describe.each(EXTENSIONS)('a copy in .%s', (extension) => {
  const works = makeClass(8, extension);

  it.each([...Object.keys(DISGUISES).map((name) => [[name]]), [Object.keys(DISGUISES)]])(
    'is the only lead after %j',
    (names) => {
      const { pairs } = compare([...works, workOf('copy', disguise(works[3].files, 5, names))]);
      expect(pairs.filter(({ lead }) => lead)).toEqual([{ ...pairs[0], a: 'copy', b: 's3' }]);
      expect(pairs[0].score).toBeGreaterThan(names.includes('renaming') ? 0.6 : 0.95);
    },
  );

  it('is found although it does not parse', () => {
    const [[path, text]] = works[3].files;
    const broken = `) "\n${text.replace(')', '').replace('return', 'retrun {')}/* \` '''`;
    expect(leadsIn([...works, workOf('copy', { [path]: broken })])).toEqual(['copy s3']);
  });
});

describe('leads', () => {
  it.each([2, 3, 5, 300])('are the identical or renamed pair, and no other, in a class of %i', (size) => {
    const works = makeClass(size - 1, 'py', 2);
    expect(leadsIn([...works, workOf('copy', works[0].files)])).toEqual(['copy s0']);
    expect(leadsIn([...works, renamed('copy', works[0])])).toEqual(['copy s0']);
  });

  it.each([2, 3, 5, 12])('are none among %i who are mostly starter, whether or not it is given', (size) => {
    for (const given of [{}, { 'main.ts': STARTER }]) {
      expect(leadsIn(onStarter(size), given)).toEqual([]);
      expect(compare(onStarter(size), given).groups).toEqual([]);
    }
  });

  it('are none between two who left the starter as it came, where the others replaced part of it', () => {
    const solved = makeClass(6, 'ts', 12).map(({ id, files }) =>
      workOf(id, new Map([...files, ['given.ts', STARTER]])),
    );
    const untouched = ['a', 'b'].map((id) =>
      workOf(id, { 'given.ts': STARTER, 'main.ts': makeProgram(-2, 'ts', 3) }),
    );
    expect(leadsIn([...solved, ...untouched])).toEqual([]);
  });

  it('do not take an empty submission as proof that there is no starter', () => {
    expect(leadsIn([...onStarter(2), workOf('empty', {})])).toEqual([]);
  });

  it('include a copy of the little that was added to a starter', () => {
    const works = onStarter(10);
    for (const given of [{}, { 'main.ts': STARTER }])
      expect(leadsIn([...works, renamed('copy', works[4])], given)).toEqual(['copy s4']);
  });

  it('include a copy whose public functions were renamed, so that nothing calls them', () => {
    const works = makeClass(8, 'py').map(({ id, files }) => {
      let count = 0;
      const text = files
        .get('main.py')
        ?.replace(/^def \w+/gm, (head) => (count++ < 4 ? `def task${count}` : head));
      return workOf(id, { 'main.py': text ?? '' });
    });
    const [top] = compare([...works, renamed('copy', works[2])]).pairs;
    expect(top).toMatchObject({ a: 'copy', b: 's2', lead: true });
    expect(top.score).toBeGreaterThan(0.6);
  });

  it('include a copy of outside work, but two outside works are not compared', () => {
    const works = makeClass(5, 'js');
    const outside = ['old1', 'old2'].map((id): Work => ({ ...workOf(id, works[0].files), isOutside: true }));
    expect(leadsIn([...outside, ...works])).toEqual(['s0 old1', 's0 old2']);
  });

  it('are not hidden by partners who each hand in the work, who are not compared', () => {
    const [first, ...others] = makeClass(4, 'java');
    const partners = ['ada', 'bo'].map((id) => workOf(id, first.files, ['ada', 'bo']));
    const works = [...partners, ...others, workOf('copy', first.files)];
    expect(leadsIn(works)).toEqual(['ada copy', 'bo copy']);
    expect(compare(works).pairs.filter(({ a, b }) => a === 'ada' && b === 'bo')).toEqual([]);
  });
});

describe('a shared solution', () => {
  const classWith = (sharers: number) => {
    const works = makeClass(30, 'ts', 3);
    return works.map((work, at) => (at < sharers ? renamed(work.id, works[0], at) : work));
  };

  it.each([10, 30])('is a group, and no lead, when %i of 30 have it', (sharers) => {
    const works = classWith(sharers);
    const ids = works.slice(0, sharers).map(({ id }) => id);
    expect(compare(works).groups).toEqual([ids.sort()]);
    expect(leadsIn(works)).toEqual([]);
  });

  it('is a lead for each pair when fewer have it', () => {
    expect(leadsIn(classWith(6))).toHaveLength(15);
    expect(compare(classWith(6)).groups).toEqual([]);
  });
});

describe('the comparison', () => {
  it('counts the starter for nothing', () => {
    const untouched = ['a', 'b'].map((id) => workOf(id, { 'main.ts': STARTER }));
    expect(compare(untouched, { 'lib/given.ts': STARTER })).toMatchObject({
      pairs: [{ score: 0, lead: false }],
      tooShort: ['a', 'b'],
    });
  });

  it('scores work that is too short to be a lead', () => {
    const works = ['a', 'b'].map((id) =>
      workOf(id, { 'leap.py': 'def leap(year):\n  return year % 4 == 0' }),
    );
    expect(compare(works)).toMatchObject({ pairs: [{ score: 1, lead: false }], tooShort: ['a', 'b'] });
  });

  it('lists every pair of a small class, in whatever order it is given', () => {
    const works = makeClass(20, 'js', 2);
    const found = compare(works);
    expect(found.pairs).toHaveLength(190);
    expect(found.spread.reduce((sum, count) => sum + count)).toBe(190);
    expect(compare(works.toReversed())).toEqual(found);
  });

  it('lists the ten nearest of each in a large class', () => {
    const { pairs } = compare(makeClass(401, 'py', 1));
    expect(pairs.length).toBeLessThanOrEqual(4010);
    for (const id of ['s0', 's200', 's400'])
      expect(pairs.filter(({ a, b }) => a === id || b === id).length).toBeGreaterThanOrEqual(10);
  });

  it('takes a class of none or one', () => {
    for (const size of [0, 1])
      expect(compare(makeClass(size, 'ts'))).toMatchObject({ pairs: [], groups: [] });
  });
});
