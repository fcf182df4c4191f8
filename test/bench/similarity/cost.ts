// Times the comparison of a class, and of files made to be slow.
import { compareWorks, explainPair } from '../../../grader/similarity/engine/index.ts';
import { disguise } from '../../similarity/engine/disguises.ts';
import { HOSTILE } from '../../similarity/engine/hostile.ts';
import { makeClass, workOf } from '../../similarity/engine/programs.ts';

const FUNCTIONS = 14;
const COPY_EVERY = 20;
const HOSTILE_SIZE = 100_000;
const NONE = new Map<string, string>();

function cpuSeconds(run: () => void): number {
  const start = process.cpuUsage();
  run();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

export function measureCost(students: number) {
  const works = makeClass(students, 'ts', FUNCTIONS).map((work, at, all) =>
    at % COPY_EVERY === 1 ? workOf(work.id, disguise(all[at - 1].files, at)) : work,
  );
  let leads = 0;
  const seconds = cpuSeconds(() => {
    leads = compareWorks(works, NONE).pairs.filter(({ lead }) => lead).length;
  });
  const megabytes = process.resourceUsage().maxRSS / 1024;
  const planted = Math.ceil((students - 1) / COPY_EVERY);
  const figures = {
    'Lines in a submission': works[0].files.get('main.ts').split('\n').length,
    'CPU, s': seconds.toFixed(1),
    'Peak memory, MB': megabytes.toFixed(0),
    'Leads, copies planted': `${leads}, ${planted}`,
  };
  const problems = [
    seconds >= (students <= 300 ? 5 : 90) && 'the comparison took too long',
    megabytes >= 1024 && 'the comparison took over 1 GB',
    leads !== planted && 'the leads are not as many as the copies',
  ];

  for (const [kind, make] of Object.entries(HOSTILE)) {
    const [small, large] = [HOSTILE_SIZE, 4 * HOSTILE_SIZE].map((size) => {
      const [a, b] = ['a', 'b'].map((id) => workOf(id, { 'a.js': make(size), 'a.py': make(size) }));
      return cpuSeconds(() => [compareWorks([a, b], NONE), explainPair(a, b, [a, b], NONE)]);
    });
    figures[`${kind}, and 4 times it, s`] = `${small.toFixed(2)}, ${large.toFixed(2)}`;
    problems.push(large > 8 * small + 1 && `${kind} costs more than linear time`);
  }
  return { figures, problems: problems.filter(Boolean) };
}
