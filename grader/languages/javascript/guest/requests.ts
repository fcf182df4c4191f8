import { LOOP_WATCHER, PACKAGES_BUNDLE, type Program, SITE_COUNTER } from '../../../model/program.ts';
import type { DomLibrary } from '../../../model/rubric.ts';
import type { HostMessage } from '../../../protocol/messages.ts';
import { nodeClassOf } from '../../../protocol/node-classes.ts';
import type { PageOperation } from '../../../protocol/page/operations.ts';
import { flattenDescriptor } from '../../../protocol/properties.ts';
import { PrototypeOf } from '../../../protocol/side.ts';
import { followMocks } from './ambient.ts';
import { provideFiles } from './files.ts';
import { realBuiltin } from './guards/builtins.ts';
import { answerAmbient, missedChanges, receiveBytes, resetHeap, setReplyLimit } from './link.ts';
import { watchLoop } from './loops.ts';
import { noteMethod } from './methods.ts';
import {
  importEntry,
  installProgram,
  mockModules,
  replaceModules,
  requireEntry,
  resetModules,
} from './modules.ts';
import { countSite, outbox } from './outbox.ts';
import { codeCacheOf, exercisePackages, keepBundle, resetPackages } from './packages.ts';
import { actOnPage, closePages, exerciseLibrary, installPages } from './page/pages.ts';
import { applyPatches, undoPatches } from './patches.ts';
import { hasRealmChanged, rememberRealm } from './realm.ts';
import { resetServers, SERVER_FUNCTIONS } from './servers.ts';
import { isNamespace } from './side.ts';

type Callable = new (...args: unknown[]) => object;

// Kept from the start, since a submission may replace them.
const reflect = Object.defineProperties({}, Object.getOwnPropertyDescriptors(Reflect)) as typeof Reflect;
const { parse } = JSON;

export function perform({ type }: HostMessage, values: unknown[]): unknown[] {
  const target = values[0] as object;
  const key = values[1] as string;
  switch (type) {
    case 'apply':
      return [reflect.apply(target as Callable, values[1], values.slice(2))];
    case 'construct':
      return [reflect.construct(target as Callable, values.slice(2), values[1] as Callable)];
    case 'get': {
      const value: unknown = reflect.get(target, key, values[2]);
      if (typeof value !== 'function') return [value];
      if (isNamespace(target)) outbox.bindings.push({ namespace: target, name: key, value });
      else noteMethod(target, key);
      return [value];
    }
    case 'ownKeys':
      return reflect.ownKeys(target);
    case 'getOwnPropertyDescriptor': {
      const descriptor = reflect.getOwnPropertyDescriptor(target, key);
      return descriptor ? flattenDescriptor(descriptor) : [];
    }
    case 'getPrototypeOf':
      return [new PrototypeOf(reflect.getPrototypeOf(target)), nodeClassOf(target, realBuiltin)];
    case 'install': {
      const { program, environment } = parse(values[0] as string) as {
        program: Program;
        environment: object;
      };
      for (const name of values.slice(2)) keepBundle(name as string, receiveBytes(), receiveBytes());
      installProgram(program);
      installPages(program);
      provideFiles(program.files ?? {});
      Object.assign(process.env, environment);
      setReplyLimit(values[1] as number);
      reflect.defineProperty(globalThis, SITE_COUNTER, { value: countSite });
      reflect.defineProperty(globalThis, LOOP_WATCHER, { value: watchLoop });
      rememberRealm();
      return [];
    }
    case 'replace-modules':
      replaceModules(parse(values[0] as string));
      return [];
    case 'reset':
      undoPatches();
      closePages();
      resetHeap(values[0] === 'all' ? 'all' : (values as number[]));
      outbox.bindings = [];
      resetModules([]);
      resetPackages();
      resetServers();
      mockModules([]);
      return [];
    case 'reset-modules':
      resetModules(values as string[]);
      return [];
    case 'mock-modules':
      mockModules(values as string[]);
      return [];
    case 'patch':
      applyPatches(values);
      return [];
    case 'page':
      return actOnPage(values[0] as PageOperation, values[1], values[2] as string, values.slice(3));
    case 'import':
      return [importEntry(values[0] as string, key)];
    case 'require':
      return [requireEntry(values[0] as string)];
    case 'check-realm':
      followMocks(0);
      undoPatches();
      closePages();
      return [hasRealmChanged()];
    case 'cache-code':
      // No test is running, so the host has no clock to ask.
      answerAmbient(() => 0);
      // V8 compiles a function when it is first called, and caches only what it has compiled.
      if (values[0] === PACKAGES_BUNDLE) exercisePackages();
      else exerciseLibrary(values[0] as DomLibrary);
      return [codeCacheOf(values[0] as string)];
    case 'servers':
      return SERVER_FUNCTIONS;
    case 'audit':
      return missedChanges();
    default:
      return [reflect.apply(reflect[type as 'has'], undefined, values)];
  }
}
