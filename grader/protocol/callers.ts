const { captureStackTrace } = Error;

/**
 * The files of the calls that led to `callee`, nearest first. A function of the engine's has an empty name.
 * It calls no method of an array, since a suite may have replaced any of them.
 */
export function callerFiles(callee: (...args: never[]) => unknown, count: number): string[] {
  const { stackTraceLimit, prepareStackTrace } = Error;
  const probe: { stack?: unknown } = {};
  Error.stackTraceLimit = count;
  Error.prepareStackTrace = (_, sites) => {
    const files: string[] = [];
    for (let index = 0; index < sites.length; index++) files[index] = sites[index]?.getFileName() ?? '';
    return files;
  };
  captureStackTrace(probe, callee);
  const files = probe.stack;
  Error.stackTraceLimit = stackTraceLimit;
  Error.prepareStackTrace = prepareStackTrace;
  return typeof files === 'object' ? (files as string[]) : [];
}
