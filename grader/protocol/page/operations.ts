// What the host may ask of a page, as the first value of a `page` request.

export type PageOperation =
  /** `PageOptions` as JSON, a callback for errors, and one to call before the HTML is parsed. */
  | 'open'
  /** An object of the page and a key, then the arguments or the new value. */
  | 'call'
  | 'get'
  | 'set'
  /** A target, the event's class, its type, its fields, its own properties, and whether it is cancelled already. */
  | 'dispatch'
  /** A window and a script's text. */
  | 'evaluate'
  /** A window and a name that a script may have declared. Gives no value if none has. */
  | 'look-up'
  /** The same, and the name's new value. */
  | 'assign'
  /** A specifier. Gives a handle to the guest's copy of that package. */
  | 'package';

export interface PageOptions {
  library: 'jsdom' | 'happy-dom';
  html: string;
  url: string;
  /** The page is the test environment, so its window's members are globals. */
  isGlobal: boolean;
  /** These mean what they do to jsdom. */
  runScripts?: string;
  resources?: 'usable';
  pretendToBeVisual?: boolean;
}

const SCRIPT_MARK = '__rubriconScript';

/**
 * What a suite gets for reading one of the student's scripts. It can be searched, but it is all comment, so that
 * nothing of the student's runs wherever it is evaluated. In the sandbox, its first line becomes the script.
 */
export function inertScript(path: string, text: string): string {
  const lines = text
    .split(/\r\n|[\n\r\u2028\u2029]/)
    .map((line) => `// ${line.replace(/<(?=\/?script|!--)/gi, '< ')}`);
  return `${SCRIPT_MARK}("${encodeURI(path)}");\n${lines.join('\n')}\n`;
}

export function withScripts(text: string, scriptAt: (path: string) => string): string {
  if (!text.includes(SCRIPT_MARK)) return text;
  return text.replace(new RegExp(`${SCRIPT_MARK}\\("([^"]*)"\\);?`, 'g'), (_, path) =>
    scriptAt(decodeURI(path)),
  );
}
