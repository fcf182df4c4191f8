import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';

/** A CommonJS module that exports a validator for each file in `schemas`, which maps names to references. */
export function compileSchemas(folder, schemas) {
  const ajv = new Ajv({
    allErrors: true,
    verbose: true,
    strict: false,
    meta: false,
    validateSchema: false,
    inlineRefs: false,
    code: { source: true },
  });
  for (const name of ['structure', 'rubric', 'samples', 'mutants', 'course', 'batch', 'similarity']) {
    ajv.addSchema(JSON.parse(readFileSync(join(folder, `${name}.schema.json`), 'utf8')), name);
  }
  return standaloneCode(ajv, schemas);
}
