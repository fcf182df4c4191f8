import { posix } from 'node:path';
import { type BakedAssignment, KIT_FOLDER, SUBMISSION_FILE } from '../../../model/kit.ts';

export const TSCONFIG = {
  compilerOptions: {
    target: 'es2023',
    module: 'preserve',
    moduleResolution: 'bundler',
    moduleDetection: 'force',
    types: ['node'],
    jsx: 'react-jsx',
    strict: true,
    allowJs: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  },
  include: ['**/*', `${KIT_FOLDER}/hints.d.ts`],
};

/** Lets an editor accept a test's `meta: { hint }`. */
export const HINT_TYPES = `import 'vitest';

declare module 'vitest' {
  interface TaskMeta {
    hint?: string | Record<string, string>;
  }
}
`;

export const WORKFLOW = `# The score here is advice. Your teacher's run is the grade.
name: Check
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          # The cache needs a lock file, which this project may not have.
          package-manager-cache: false
      - run: npm install
      # To fail the job below some score: npm run check -- --min-score 30
      - id: check
        run: npm run check
`;

/** The rule with `!` wins over a rule such as `dist/`, which would keep the grader out of a repository. */
export function gitignore(written = '', litter: readonly string[] = []): string {
  const rules = [
    'node_modules',
    '/out/',
    `/${SUBMISSION_FILE}`,
    '*.save',
    '.DS_Store',
    ...litter.map((name) => `${name}/`),
    `!/${KIT_FOLDER}/**`,
    `/${KIT_FOLDER}/node_modules`,
  ];
  return `${[written.trimEnd(), ...rules].join('\n').trimStart()}\n`;
}

const JSX_IN_JS = `
  plugins: [
    {
      name: 'jsx-in-js-files',
      enforce: 'pre',
      transform: (code, id) =>
        id.endsWith('.js') && !id.includes('node_modules') ? transformWithOxc(code, id, { lang: 'jsx' }) : null,
    },
  ],`;

/** With `hasOwnTags`, the course's tests may have tags that name no criterion. */
export function vitestConfig(
  { criteria, environment, setup = [], aliases = {} }: BakedAssignment,
  { hasOwnTags, hasJsx }: { hasOwnTags: boolean; hasJsx: boolean },
): string {
  const tags = criteria.filter(({ kind }) => kind === 'tests').map(({ id }) => id);
  const setupFiles = setup.filter((path) => !path.startsWith('../'));
  const alias = Object.entries(aliases).map(([name, path]) => [name, posix.join('/', path)]);
  const ownTests = criteria.flatMap(({ files = [] }) => files);
  const settings = [
    ...(ownTests.length > 0 ? [`include: [...configDefaults.include, ...${JSON.stringify(ownTests)}]`] : []),
    ...(hasOwnTags ? ['strictTags: false'] : []),
    ...(environment ? [`environment: '${environment}'`] : []),
    ...(setupFiles.length > 0 ? [`setupFiles: ${JSON.stringify(setupFiles)}`] : []),
    ...(alias.length > 0 ? [`alias: ${JSON.stringify(Object.fromEntries(alias))}`] : []),
  ];
  const imports = hasJsx ? "import { transformWithOxc } from 'vite';\n" : '';
  return `${imports}import { configDefaults, defineConfig } from 'vitest/config';

// Each test is tagged with the line of the rubric that it counts toward.
const tags = ${JSON.stringify(tags, null, 2)};

export default defineConfig({${hasJsx ? JSX_IN_JS : ''}
  test: {
    exclude: [...configDefaults.exclude, '${KIT_FOLDER}/**'],
    globals: true,
    tags: tags.map((name) => ({ name })),${settings.map((line) => `\n    ${line},`).join('')}
  },
});
`;
}
