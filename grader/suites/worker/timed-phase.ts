import { types } from 'node:util';
import type { Connection } from '../../bridge/connection.ts';
import type { Verdict } from '../../model/run.ts';
import { type Explanation, explainError, trailOf } from './failure.ts';
import { Output } from './output.ts';

/** What a test works on besides values, such as a page. It adds its own account to a failure. */
export interface Scene {
  beginTest(): void;
  /** Called at the moment that a test or a hook fails. */
  onFailure(): void;
  explain(verdict: Verdict): Verdict;
}

/** What happens in one timed phase of a run: loading, one test with its hooks, or the hooks between. */
export class TimedPhase {
  readonly #output = new Output();
  #explanation: Explanation | undefined;
  #missing: string | undefined;

  constructor(
    private readonly connection: Connection | undefined,
    private readonly unexported: ReadonlyMap<string, string>,
    private readonly scenes: readonly Scene[],
  ) {
    this.resume();
  }

  /** What the submission prints from now on belongs to this phase. */
  resume(): this {
    if (this.connection) {
      this.connection.channel.onPrint = (text) => {
        this.#output.add(text);
        this.connection?.trace.printed(text);
      };
    }
    return this;
  }

  noteMissing(path: string, name: string): void {
    this.#missing ??= this.connection?.trace.notation.lacksExport(path, name);
  }

  hasFailed(): boolean {
    return this.#explanation !== undefined;
  }

  /**
   * Runs a test or a hook. It ends early if the sandbox stops, and an error is explained here, so that
   * Vitest never has to print or compare a submission's values at length.
   */
  async guard(work: () => unknown): Promise<unknown> {
    try {
      const result = work();
      return await (this.connection && types.isPromise(result)
        ? this.connection.untilStopped(result)
        : result);
    } catch (error) {
      // This is how `context.skip()` works.
      const isSkip =
        types.isNativeError(error) && !this.connection?.isSubmissions(error) && 'taskId' in error;
      if (isSkip) throw error;
      this.#explanation ??= this.#explain(error);
      for (const scene of this.scenes) scene.onFailure();
      throw new Error(this.#explanation.failure.message);
    }
  }

  passedVerdict(): Verdict {
    return { outcome: 'passed', ranSites: this.#ranSites() };
  }

  /** `processedError` is Vitest's account of a failure that did not pass through `guard`. */
  failedVerdict(processedError: unknown): Verdict {
    this.connection?.channel.checkDisk();
    const { outcome, failure } = this.#explainStop() ?? this.#explanation ?? this.#explain(processedError);
    const { output = this.#output.toString(), ...details } = failure;
    const language = this.connection?.trace.notation.language;
    const verdict: Verdict = {
      outcome,
      failure: { ...details, ...(output !== '' && { output }), ...(language && { language }) },
      ranSites: this.#ranSites(),
    };
    return this.scenes.reduce((told, scene) => scene.explain(told), verdict);
  }

  #explain(error: unknown): Explanation {
    try {
      this.#noteUnexported(error);
      return this.#explainStop() ?? explainError(error, this.connection, this.#missing);
    } catch {
      const message = 'The test failed, and your code threw an error when its result was looked at.';
      return this.#explainStop() ?? { outcome: 'wrong-answer', failure: { message } };
    }
  }

  /** After `const { f } = require(…)`, the lack of `f` shows only when a test calls it. */
  #noteUnexported(error: unknown): void {
    if (this.connection?.isSubmissions(error) || !(error instanceof TypeError)) return;
    const words = new Set(error.message.match(/[\w$]+/g));
    for (const [name, path] of this.unexported) {
      if (!words.has(name)) continue;
      if (this.connection?.trace.notation.translator) this.noteMissing(path, name);
      this.#missing ??= `${path} does not export ${name}. Check the spelling, and that it is exported.`;
    }
  }

  #explainStop(): Explanation | undefined {
    const stopped = this.connection?.channel.stopped;
    if (!stopped) return undefined;
    return {
      outcome: stopped.outcome,
      failure: { message: stopped.message, ...trailOf(stopped, this.connection) },
    };
  }

  #ranSites(): number[] {
    return [...(this.connection?.channel.ranSites ?? [])];
  }
}
