// Markdown blocks for a test of a page. The markup is the student's, and stays text.
import { clip } from '../support/words.ts';
import { fence, oneLine } from './escape.ts';

const MAX_STEP = 200;
const MAX_PAGE = 3000;

export function showSteps(steps: string[]): string[] {
  if (steps.length === 0) return [];
  const lines = steps.map((step, index) => `${index + 1}. ${clip(oneLine(step), MAX_STEP)}`);
  return ['The test did this on your page:', fence(lines.join('\n'))];
}

export function showPage(page: string | undefined): string[] {
  return page === undefined ? [] : ['At that moment the page was:', fence(clip(page, MAX_PAGE), 'html')];
}
