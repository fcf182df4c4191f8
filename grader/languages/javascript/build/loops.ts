import MagicString from 'magic-string';
import { LOOP_WATCHER } from '../../../model/program.ts';
import type { SourceFiles, SourceLocation } from '../../../model/source.ts';
import { moduleSyntaxOf } from '../files.ts';
import { parse } from '../structure/syntax/parse.ts';
import { closest, FUNCTIONS, is, LOOPS, linkTree, type Node, type NodeOf } from '../structure/syntax/tree.ts';
import { locationIn, splitLines } from './positions.ts';

/** Far above honest work. Finding each loop's line costs a pass over its file. */
const MOST_LOOPS = 500;

type Loop = NodeOf<(typeof LOOPS)[number]>;

/** Copies of `files` with a watch on each loop. They keep the line numbers, which are those of `originals`. */
export async function withWatchedLoops(
  files: SourceFiles,
  originals: SourceFiles,
  secondsFor: (loop: number) => number,
): Promise<{ watched: SourceFiles; loops: SourceLocation[] }> {
  const stopwatch = { milliseconds: 0 };
  const watched = new Map(files);
  const loops: SourceLocation[] = [];
  for (const [path, source] of files) {
    if ((moduleSyntaxOf(path) ?? 'json') === 'json') continue;
    const parsed = await parse(path, source, stopwatch);
    const tree = typeof parsed === 'string' ? parsed : linkTree(path, source, parsed);
    if (typeof tree === 'string') continue;
    const text = new MagicString(source);
    for (const loop of loopsIn(tree.nodes).slice(0, MOST_LOOPS - loops.length)) {
      watch(text, loop, loops.length, secondsFor(loops.length));
      const line = splitLines(source.slice(0, loop.start)).length;
      loops.push(locationIn(path, originals.get(path) ?? source, { line }));
    }
    watched.set(path, text.toString());
  }
  return { watched, loops };
}

/** A loop that yields may rightly be endless. The loop that reads from it must end. */
function loopsIn(nodes: Node[]): Loop[] {
  const yielding = new Set<Node>();
  const around = (node: Node): Node | undefined => closest(node, ...LOOPS, ...FUNCTIONS);
  for (const node of nodes.filter((one) => is(one, 'YieldExpression'))) {
    for (let loop = around(node); is(loop, ...LOOPS); loop = around(loop)) yielding.add(loop);
  }
  return nodes.filter((node) => is(node, ...LOOPS)).filter((loop) => !yielding.has(loop));
}

/** Call it for outer loops first, so that inner insertions land inside theirs. */
function watch(text: MagicString, loop: Loop, id: number, seconds: number): void {
  const name = `${LOOP_WATCHER}${id}`;
  // `continue outer` needs its label right before the loop.
  let whole: Node = loop;
  while (is(whole.parent, 'LabeledStatement')) whole = whole.parent;
  text.appendRight(whole.start, `{const ${name}=${LOOP_WATCHER}(${id},${seconds});try{`);
  text.prependLeft(whole.end, `}finally{${name}.end()}}`);
  text.appendRight(loop.body.start, `{if(++${name}.turns>=${name}.nextLook)${name}.look();`);
  text.prependLeft(loop.body.end, '}');
}
