// A program's bundles run to megabytes, and a whole class shares them. So they are encoded once, and sent as bytes.
import { PACKAGES_BUNDLE, type Program } from '../model/program.ts';

export interface Bundle {
  name: string;
  code: string;
  bytes: Buffer;
  /** V8's compiled form of the code. Undefined until it has been asked for, and empty if that failed. */
  cache?: Buffer;
  timesSent: number;
}

const latest = new Map<string, Bundle>();

export function bundlesOf({ packages, dom }: Program): Bundle[] {
  return Object.entries({ ...dom, ...(packages && { [PACKAGES_BUNDLE]: packages.code }) }).map(
    ([name, code]) => {
      // V8 checks only a source's length, so a cache must never outlive its very code.
      const known = latest.get(name);
      const bundle = known?.code === code ? known : { name, code, bytes: Buffer.from(code), timesSent: 0 };
      latest.set(name, bundle);
      return bundle;
    },
  );
}

export function withoutBundles({ packages, dom, ...rest }: Program): Program {
  return { ...rest, packages: packages && { ...packages, code: '' } };
}
