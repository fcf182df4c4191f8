import type picocolors from 'picocolors';
import { terminalText } from '../report/escape.ts';
import { isSound, type SampleOutcome, type Verification } from './checks.ts';

type Colors = ReturnType<typeof picocolors.createColors>;

export function renderVerification(verification: Verification, { bold, green, red, yellow }: Colors): string {
  const indented = (text: string): string[] => text.split('\n').map((line) => `      ${terminalText(line)}`);
  const checks = verification.checks.flatMap(({ claim, problems, warnings = [], details = [] }) => [
    `  ${problems.length > 0 ? red('✗') : warnings.length > 0 ? yellow('!') : green('✓')} ${claim}`,
    ...details.flatMap(indented).map((line) => line.trimEnd()),
    ...problems.flatMap(indented),
    ...warnings.flatMap((warning) => indented(`warning: ${warning}`)),
  ]);
  const { conclusion } = verification;
  const verdict = isSound(verification)
    ? (verification.isUnproved ? yellow : green)(conclusion ?? 'is sound.')
    : red(conclusion ?? 'is not sound.');
  const title = terminalText(verification.title);
  return [bold(title), '', ...sampleTable(verification), ...checks, '', `${title} ${verdict}`].join('\n');
}

function sampleTable({ criteria, samples }: Verification): string[] {
  if (samples.length === 0) return [];
  const nameWidth = Math.max(...criteria.map((id) => id.length));
  const row = (name: string, cells: string[]): string =>
    `  ${name.padEnd(nameWidth)}${cells.map((cell) => cell.padStart(3)).join('')}`;
  return [
    row(
      '',
      samples.map((_, index) => `${index + 1}`),
    ),
    ...criteria.map((id) =>
      row(
        id,
        samples.map((sample) => cellOf(sample, id)),
      ),
    ),
    '',
    '  x lost as declared   ! lost but not declared   ? declared but not lost',
    ...wrap(samples.map(({ name }, index) => `${index + 1} ${terminalText(name)}`)),
    '',
  ];
}

function cellOf({ declared, lost }: SampleOutcome, id: string): string {
  if (lost.includes(id)) return declared.includes(id) ? 'x' : '!';
  return declared.includes(id) ? '?' : '·';
}

function wrap(entries: string[]): string[] {
  const width = Math.max(...entries.map((entry) => entry.length)) + 2;
  const perLine = Math.max(1, Math.floor(100 / width));
  return Array.from({ length: Math.ceil(entries.length / perLine) }, (_, line) => {
    const cells = entries.slice(line * perLine, (line + 1) * perLine);
    return `  ${cells.map((entry) => entry.padEnd(width)).join('')}`.trimEnd();
  });
}
