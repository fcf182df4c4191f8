// What a test did to the page and what came of it, for the report.
import type { Connection } from '../../bridge/connection.ts';
import type { Verdict } from '../../model/run.ts';
import { attempt, childrenOf, type DomNode, type DomWindow, ELEMENT } from '../../protocol/page/dom.ts';
import { clip } from '../../support/words.ts';
import { explainError } from '../worker/failure.ts';
import type { Scene } from '../worker/timed-phase.ts';
import { outline } from './outline.ts';

const MOST_STEPS = 12;
const LONGEST_NAME = 40;
const VERBS: Record<string, string> = {
  click: 'Click',
  dblclick: 'Double-click',
  submit: 'Submit',
  requestSubmit: 'Submit',
  reset: 'Reset',
};
/** Testing Library follows its sentence with the whole page, and React its own with advice for its developers. */
const LIBRARY_DETAIL =
  /\s*(?:Ignored nodes:|Here are the (?:accessible roles|matching elements)|There are no accessible roles|This could be because|\(If this is intentional)[\s\S]*/;
const REACT_NOISE =
  /^(?:\s+(?:at|in) .*|The above error occurred.*|Consider adding an error boundary.*|Visit https:\/\/react.*|.*react.*\/link\/.*)\n*/gm;

export class Story implements Scene {
  /** The page that was opened last. */
  window: DomWindow | undefined;
  #steps: { text: string; target: DomNode; isTyping: boolean }[] = [];
  #page: string | undefined;
  /** What the page's scripts threw during this test, or as they loaded. */
  #error: { value: unknown } | undefined;
  #loadError: { value: unknown } | undefined;
  #hasBegun = false;

  constructor(
    private readonly connection: Connection,
    /** Jest fails a test on an error in a listener. Other runners go on. */
    private readonly failsOnErrors: boolean,
  ) {}

  beginTest(): void {
    if (!this.#hasBegun) this.#loadError = this.#error;
    [this.#steps, this.#page, this.#error, this.#hasBegun] = [[], undefined, undefined, true];
  }

  did(action: string, target: DomNode, fields: Record<string, unknown> = {}): void {
    const text =
      target.nodeType === ELEMENT ? attempt(() => describeStep(action, target, fields)) : undefined;
    if (text === undefined) return;
    const isTyping = action === 'input' || action === 'change';
    const last = this.#steps.at(-1);
    // The click that puts the cursor in a field, and each letter but the last, say nothing more.
    if (isTyping && last?.target === target && (last.isTyping || last.text.startsWith('Click')))
      this.#steps.pop();
    this.#steps = [...this.#steps.slice(1 - MOST_STEPS), { text, target, isTyping }];
  }

  threw(error: unknown, isInEnvironment: boolean): void {
    this.#error ??= { value: error };
    if (this.failsOnErrors && isInEnvironment) process.emit('uncaughtException', error as Error);
  }

  /** The page is drawn now, since the test's clean-up is about to empty it. */
  onFailure(): void {
    const { body } = this.window?.document ?? {};
    if (body && this.#hasBegun) this.#page ??= attempt(() => outline(body, this.#steps.at(-1)?.target));
  }

  explain(verdict: Verdict): Verdict {
    if (!verdict.failure) return verdict;
    const error = this.#error ?? this.#loadError;
    const isUnexplained =
      verdict.outcome === 'wrong-answer' || (verdict.outcome === 'crash' && !verdict.failure.errorName);
    const cause = error && isUnexplained && attempt(() => explainError(error.value, this.connection));
    const { outcome, failure } = cause || { outcome: verdict.outcome, failure: verdict.failure };
    const output = verdict.failure.output?.replace(REACT_NOISE, '').trim();
    const steps = this.#steps.map(({ text }) => text);
    return {
      ...verdict,
      outcome,
      failure: {
        ...failure,
        message: failure.message.replace(LIBRARY_DETAIL, '').replace(/\n+\s*\n/g, '\n'),
        output: output || undefined,
        ...(steps.length > 0 && { steps }),
        ...(this.#page !== undefined && outcome !== 'build-error' && { page: this.#page }),
      },
    };
  }
}

function describeStep(action: string, target: DomNode, { key }: Record<string, unknown>): string | undefined {
  if (Object.hasOwn(VERBS, action)) return `${VERBS[action]} ${nameOf(target)}`;
  if (action === 'keydown')
    return typeof key === 'string' && key.length > 1 ? `Press ${key} in ${nameOf(target)}` : undefined;
  if (action !== 'input' && action !== 'change') return undefined;
  if (target.localName === 'select') return `Choose ${quoted(target.value)} in ${nameOf(target)}`;
  if (/^(?:checkbox|radio)$/.test(target.type))
    return `${target.checked ? 'Tick' : 'Untick'} ${nameOf(target)}`;
  return `Type ${quoted(target.value ?? '')} into ${nameOf(target)}`;
}

/** As a person would point it out: by its label or its text. */
function nameOf(element: DomNode): string {
  const { localName: tag } = element;
  const label = element.labels?.[0];
  const names = [
    element.getAttribute('aria-label'),
    ...(label?.contains(element) ? childrenOf(label) : [label]).map((part) =>
      part?.contains(element) ? null : part?.textContent,
    ),
    /^(?:form|select|textarea)$/.test(tag) ? null : element.textContent,
    /^(?:submit|button)$/.test(element.type) ? element.value : null,
    ...['placeholder', 'name', 'id'].map((name) => element.getAttribute(name)),
  ];
  const name = names.find((one) => one?.trim());
  return `<${tag}>${name ? ` ${quoted(name.trim())}` : ''}`;
}

function quoted(text: string): string {
  return `"${clip(text.slice(0, 1000).replace(/\s+/g, ' '), LONGEST_NAME)}"`;
}
