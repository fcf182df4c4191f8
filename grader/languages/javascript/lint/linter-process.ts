// Runs the assignment's ESLint once. A student's files arrive as text and are never on the disk, so neither
// ESLint nor a plugin can take one for a configuration, or load it.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { messageOf } from '../../../support/errors.ts';
import { isEslintrc } from './config.ts';

export interface LintRequest {
  config: string;
  /** The folder that stands for the submission's root. The configuration's patterns start there. */
  root: string;
  files: [path: string, text: string][];
}

export interface LintError {
  file: string;
  line: number;
  column: number;
  /** Null if the file does not parse. */
  rule: string | null;
  message: string;
}

export interface LintReport {
  /** The files that the configuration has rules for. */
  covered: string[];
  /** The first few errors, and the number of all of them. */
  errors: LintError[];
  errorCount: number;
}

/** What versions 8 to 10 have in common. */
type EslintClass = new (
  options: object,
) => {
  isPathIgnored(path: string): Promise<boolean>;
  lintText(text: string, options: { filePath: string }): Promise<{ messages: Message[] }[]>;
};

interface Message {
  ruleId: string | null;
  severity: number;
  message: string;
  fatal?: boolean;
  line?: number;
  column?: number;
}

const ERROR = 2;
const MOST_ERRORS = 10;
const LONGEST_MESSAGE = 300;

process.once('message', async (request: LintRequest) => {
  const reply = await lint(request).catch((error: unknown) => ({ fault: messageOf(error) }));
  process.send?.(reply);
});

async function lint({ config, root, files }: LintRequest): Promise<LintReport> {
  const eslint = await openEslint(config, root);
  const report: LintReport = { covered: [], errors: [], errorCount: 0 };
  for (const [file, text] of files) {
    const filePath = join(root, file);
    if (await eslint.isPathIgnored(filePath)) continue;
    report.covered.push(file);
    const [{ messages = [] } = {}] = await eslint.lintText(text, { filePath });
    for (const { ruleId: rule, severity, message, fatal, line, column = 1 } of messages) {
      // A parser that names no line is objecting to its own set-up, and not to the text.
      if (fatal && !line) throw new Error(message);
      if (severity !== ERROR || ++report.errorCount > MOST_ERRORS) continue;
      const words = message.replaceAll(root, '.').slice(0, LONGEST_MESSAGE);
      report.errors.push({ file, line: line || 1, column, rule, message: words });
    }
  }
  return report;
}

async function openEslint(config: string, cwd: string): Promise<InstanceType<EslintClass>> {
  const { ESLint, loadESLint } = createRequire(config)('eslint') as {
    ESLint: EslintClass;
    /** Since 8.57. */
    loadESLint?(options: { useFlatConfig: boolean }): Promise<EslintClass>;
  };
  const useFlatConfig = !isEslintrc(config);
  const Eslint = (await loadESLint?.({ useFlatConfig })) ?? ESLint;
  return new Eslint({
    cwd,
    overrideConfigFile: config,
    allowInlineConfig: false,
    ...(!useFlatConfig && { useEslintrc: false, resolvePluginsRelativeTo: dirname(config) }),
  });
}
