// How a project runs its tests: from its package.json, its scripts and its runner's configuration.
import { isAbsolute, join, posix, relative, sep } from 'node:path';
import picomatch from 'picomatch';
import type { Obstacle, Project } from '../../../model/adoption.ts';
import type { RunnerName } from '../../../model/rubric.ts';
import { messageOf } from '../../../support/errors.ts';
import { resolveModule } from '../resolve.ts';
import { type Config, parseJson, readConfig } from './config.ts';

/** The settings of one package of the project. Its paths start at the project's top. */
export interface Settings {
  folder: string;
  /** Absent if the package does not say. */
  runner?: RunnerName;
  /** Whether the configuration selects a file as a suite. Absent if it leaves that to the runner's defaults. */
  includes?: (path: string) => boolean;
  excludes(path: string): boolean;
  setupFiles: string[];
  setupPackages: string[];
  /** Statements that do what the configuration's switches ask. */
  setupCode: string[];
  aliases: Record<string, string>;
  /** The test environment, such as `jsdom`. */
  environment?: string;
  timeoutMilliseconds?: number;
  obstacles: Obstacle[];
}

/** What a runner's own fields come to. Paths and globs start at `root`, which is relative to the package. */
interface Options {
  root?: string;
  include?: string[];
  exclude?: string[];
  /** These are tried on a file's absolute path. */
  includePatterns?: string[];
  excludePatterns?: string[];
  setup: string[];
  setupCode?: string[];
  aliases?: [pattern: string, target: string][];
  environment?: string;
  timeout?: number;
}

interface Runner {
  command: RegExp;
  configFile: RegExp;
  options(config: Config, flag: (...names: string[]) => string[]): Options;
}

const RUNNERS: Record<RunnerName, Runner> = {
  vitest: {
    command: /\bvitest\b/,
    configFile: /^vitest\.config\.[cm]?[jt]s$/,
    options(config) {
      const test = fields(config.test);
      return {
        root: list(test.root ?? config.root)[0],
        include: list(test.include),
        exclude: list(test.exclude),
        setup: list(test.setupFiles),
        setupCode: mockResets('vi', {
          clear: test.clearMocks,
          reset: test.mockReset,
          restore: test.restoreMocks,
        }),
        aliases: [test.alias, fields(config.resolve).alias].flatMap((alias) =>
          Array.isArray(alias)
            ? alias.map(({ find, replacement }) => [find, replacement] as [string, string])
            : pairs(alias),
        ),
        environment: list(test.environment)[0],
        timeout: Number(test.testTimeout),
      };
    },
  },
  jest: {
    command: /\bjest\b|\breact-scripts test\b/,
    configFile: /^jest\.config\.(?:[cm]?[jt]s|json)$/,
    options(config, flag) {
      const projects = [config, ...[config.projects].flat().map(fields)];
      const all = (name: string): string[] => projects.flatMap((project) => list(project[name]));
      const isReactScripts = flag('react-scripts').length > 0;
      const fakesTimers =
        fields(config.fakeTimers).enableGlobally || /^(?:fake|modern|legacy)$/.test(`${config.timers}`);
      return {
        root: list(config.rootDir)[0],
        include: list(config.testMatch),
        includePatterns: list(config.testRegex),
        excludePatterns: [...all('testPathIgnorePatterns'), ...all('modulePathIgnorePatterns')],
        setup: [
          ...all('setupFiles'),
          ...all('setupFilesAfterEnv'),
          ...flag('--setupFilesAfterEnv'),
          ...(isReactScripts ? ['./src/setupTests'] : []),
        ],
        setupCode: [
          ...mockResets('jest', {
            clear: config.clearMocks,
            reset: config.resetMocks ?? isReactScripts,
            restore: config.restoreMocks,
          }),
          ...(config.resetModules ? ['beforeEach(() => void jest.resetModules());'] : []),
          ...(fakesTimers ? ['jest.useFakeTimers();'] : []),
        ],
        aliases: projects.flatMap(({ moduleNameMapper }) => pairs(moduleNameMapper)),
        environment: [...flag('--env'), ...all('testEnvironment'), ...(isReactScripts ? ['jsdom'] : [])][0],
        timeout: Number(flag('--testTimeout')[0] ?? config.testTimeout),
      };
    },
  },
  mocha: {
    command: /\b_?mocha\b/,
    configFile: /^\.mocharc\.(?:[cm]?js|jsonc?|ya?ml)$/,
    options: (config, flag) => ({
      exclude: [...list(config.ignore), ...list(config.exclude), ...flag('--ignore', '--exclude')],
      setup: [...list(config.require), ...list(config.file), ...flag('--require', '-r', '--file')],
      timeout: Number(flag('--timeout', '-t')[0] ?? config.timeout),
    }),
  },
  'node:test': {
    command: /\b(?:node|tsx)\b[^&|;]*\s--test\b/,
    configFile: /(?!)/,
    options: (_, flag) => ({
      setup: flag('--require', '-r', '--import'),
      timeout: Number(flag('--test-timeout')[0]),
    }),
  },
};

const VITE_CONFIG = /^vite\.config\.[cm]?[jt]s$/;
/** These compile or resolve for the runner, which Rubricon does itself. */
const LOADER =
  /^(?:esm|tsx|ts-node|tsconfig-paths|source-map-support|@?babel|@swc|esbuild-register|sucrase|module-alias|core-js|regenerator-runtime)\b/;

export function isSettingsFile(path: string): boolean {
  const name = posix.basename(path);
  return name === 'package.json' || Object.values(RUNNERS).some(({ configFile }) => configFile.test(name));
}

/** A package that names no runner, such as a workspace, is run as the one around it is. */
export async function readSettings(project: Project, folder: string, outer?: Settings): Promise<Settings> {
  const paths = [...project.files.keys()];
  const inFolder = (name: string): string => posix.join(folder, name);
  const manifest = parseJson(project.files.get(inFolder('package.json')));
  const fileLike = (pattern: RegExp): string | undefined =>
    paths.find((path) => posix.dirname(path) === folder && pattern.test(posix.basename(path)));
  const { runner, command } = findRunner(manifest, fileLike);
  if (!runner && outer) return outer;

  const words =
    `${command} ${runner === 'mocha' ? (project.files.get(inFolder('test/mocha.opts')) ?? '') : ''}`
      .split(/[\s=]+/)
      .map((word) => word.replace(/^['"]|['"]$/g, ''));
  const flag = (...names: string[]): string[] => words.filter((_, at) => names.includes(words[at - 1] ?? ''));
  const file =
    flag('--config', '-c')
      .map(inFolder)
      .find((path) => project.files.has(path)) ??
    (runner && fileLike(RUNNERS[runner].configFile)) ??
    (runner === 'vitest' ? fileLike(VITE_CONFIG) : undefined);
  const obstacles: Obstacle[] = [];
  const config = file
    ? await readConfig(join(project.folder, file)).catch((error: unknown) => {
        const message = `This configuration cannot be read (${messageOf(error).split('\n').at(-1)}). Install the project's packages, or put its "setup" and "aliases" in the rubric yourself.`;
        obstacles.push({ file, line: 1, message });
        return {};
      })
    : fields(manifest[runner ?? '']);
  const options = runner ? RUNNERS[runner].options(config, flag) : { setup: [] };

  const fromTop = (path: string, base: string): string =>
    isAbsolute(path) && !relative(project.folder, path).startsWith('..')
      ? relative(project.folder, path).replaceAll(sep, '/') || '.'
      : posix.join(base, path.replace('<rootDir>', '.'));
  const root = fromTop(options.root ?? '.', folder);
  const place = (path: string): string => fromTop(path, root).replace(/\/$/, '');
  const matcher = (globs: string[] = [], patterns: string[] = []): ((path: string) => boolean) => {
    const negated = globs.filter((glob) => glob.startsWith('!')).map((glob) => place(glob.slice(1)));
    const isGlobbed = picomatch(globs.filter((glob) => !glob.startsWith('!')).map(place), {
      dot: true,
      ignore: negated,
    });
    // A pattern sees the project as if it lay at the root, so that the names of folders above it mean nothing.
    const expressions = patterns.map(
      (text) => new RegExp(text.replace('<rootDir>', root === '.' ? '^' : `^/${root}`)),
    );
    return (path) => isGlobbed(path) || expressions.some((expression) => expression.test(`/${path}`));
  };
  const setupFile = (name: string): string | undefined => resolveModule(paths, '', `./${place(name)}`);
  const tsconfig = fields(parseJson(project.files.get(inFolder('tsconfig.json'))).compilerOptions);
  const aliases = [
    ...(options.aliases ?? []).map(([name, target]) => [name, place(target)] as const),
    ...pairs(tsconfig.paths).map(
      ([name, target]) => [name, posix.join(folder, `${tsconfig.baseUrl ?? '.'}`, target)] as const,
    ),
    ...pairs(manifest.imports).map(([name, target]) => [name, inFolder(target)] as const),
  ];
  const isSelective = Boolean(options.include?.length || options.includePatterns?.length);
  return {
    folder,
    runner,
    includes: isSelective ? matcher(options.include, options.includePatterns) : undefined,
    excludes: matcher(options.exclude, options.excludePatterns),
    setupFiles: options.setup.flatMap((name) => setupFile(name) ?? []),
    setupPackages: options.setup.filter(
      (name) => !setupFile(name) && /^[\w@]/.test(name) && !LOADER.test(name),
    ),
    setupCode: options.setupCode ?? [],
    aliases: Object.fromEntries(aliases.reverse().flatMap(([name, target]) => asAlias(name, target, paths))),
    environment: options.environment,
    timeoutMilliseconds: options.timeout || undefined,
    obstacles,
  };
}

/** From the surest sign to the weakest: a script, the `test` script first, then a configuration, then a dependency. */
function findRunner(
  manifest: Config,
  fileLike: (pattern: RegExp) => string | undefined,
): { runner?: RunnerName; command: string } {
  const names = Object.keys(RUNNERS) as RunnerName[];
  const scripts = fields(manifest.scripts);
  for (const script of list([scripts.test, ...Object.values(scripts)])) {
    for (const command of script.split(/&&|\|\||;/)) {
      const runner = names.find((name) => RUNNERS[name].command.test(command));
      if (runner) return { runner, command };
    }
  }
  const dependencies = { ...fields(manifest.dependencies), ...fields(manifest.devDependencies) };
  const runner =
    names.find((name) => name in manifest || fileLike(RUNNERS[name].configFile)) ??
    names.find((name) => name in dependencies);
  return { runner, command: '' };
}

/** `^@/(.*)$` for `src/$1`, and `@/*` for `src/*`, both come to `@` for `src`. Other patterns come to nothing. */
function asAlias(pattern: string, target: string, paths: string[]): [string, string][] {
  const name = pattern
    .replace(/^\^|\$$/g, '')
    .replace(/(?:\(\.[*+]\??\)|\*)(?:\\?\.js)?$/, '')
    .replaceAll('\\', '')
    .replace(/\/$/, '');
  const place = target.replace(/\/?(?:\$1|\*)(?:\.\w+)?$/, '') || '.';
  if (!/^[\w@~#$][\w@~#$./-]*$/.test(name)) return [];
  const isFolder = place === '.' || paths.some((path) => path.startsWith(`${place}/`));
  const found = isFolder ? place : resolveModule(paths, '', `./${place}`);
  return found ? [[name, found]] : [];
}

function mockResets(object: string, switches: Config): string[] {
  return Object.keys(switches)
    .filter((verb) => switches[verb])
    .map((verb) => `beforeEach(() => void ${object}.${verb}AllMocks());`);
}

export function fields(value: unknown): Config {
  return typeof value === 'object' && value !== null ? (value as Config) : {};
}

export function list(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}

/** An object's keys, each with its text or the first of its texts. */
function pairs(value: unknown): [string, string][] {
  return Object.entries(fields(value)).flatMap(([key, texts]) =>
    list(texts)
      .slice(0, 1)
      .map((text): [string, string] => [key, text]),
  );
}
