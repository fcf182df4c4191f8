import vm from 'node:vm';

/** How Vitest's wrapper round a module begins. Running it only makes a function. */
const MODULE_WRAPPER = /^'use strict';async \([\w$,]+\)=>\{\{/;

/**
 * Vitest compiles a suite afresh for every run, and V8 then has to learn it afresh. Calling one compiled
 * function again gives a module that is just as new, and keeps what V8 has learnt.
 */
export function reuseCompiledModules(): void {
  const { runInThisContext } = vm;
  const compiled = new Map<string, { code: string; wrapper: unknown }>();
  vm.runInThisContext = (code, options) => {
    const filename = typeof options === 'object' ? options.filename : undefined;
    if (filename === undefined || !MODULE_WRAPPER.test(code)) return runInThisContext(code, options);
    const known = compiled.get(filename);
    if (known?.code === code) return known.wrapper;
    const wrapper: unknown = runInThisContext(code, options);
    compiled.set(filename, { code, wrapper });
    return wrapper;
  };
}
