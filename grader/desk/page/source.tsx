import { Fragment } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { FileView, StudentView } from '../api.ts';
import { placeName } from './edits.ts';
import { useKeys } from './keys.ts';
import { readLines } from './lines.ts';
import { mask, maskPage } from './names.ts';
import { NoteCard, notesOf } from './notes.tsx';
import { Button } from './parts.tsx';
import { isUntouched, type Selection } from './selection.ts';
import { announce, state } from './state.ts';

interface Props {
  student: StudentView;
  selection: Selection;
  onComment(): void;
}

export function Source(props: Props) {
  const { files, file, show } = props.selection;
  const turn = (by: number) => {
    const next = file && files.at((files.indexOf(file) + by) % files.length);
    if (!next) return;
    show(next.path);
    announce(next.path);
  };
  useKeys({ '[': () => turn(-1), ']': () => turn(1) });
  const tabs = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    tabs.current
      ?.querySelector('[aria-pressed=true]')
      ?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }, [file?.path]);
  if (!file)
    return (
      <div class="source">
        <p class="empty">There are no files to read.</p>
      </div>
    );
  return (
    <section class="source" aria-label="Files">
      <div class="tabs" ref={tabs}>
        {files.map((other) => (
          <Button key={other.path} pressed={other === file} onClick={() => show(other.path)}>
            {mask(other.path)}{' '}
            {isUntouched(other) && <small>{other.isProvided ? 'provided' : 'unchanged'}</small>}
          </Button>
        ))}
      </div>
      <File key={file.path} {...props} file={file} />
    </section>
  );
}

function File({ student, selection, onComment, file }: Props & { file: FileView }) {
  const { line, passage, select } = selection;
  const [showsSource, setShowsSource] = useState(false);
  const [showsRemoved, setShowsRemoved] = useState(false);
  const scroller = useRef<HTMLDivElement>(null);
  const { lines, removedAtEnd } = useMemo(() => readLines(file), [file.text, state.hidesNames]);
  const notes = notesOf(student).filter(({ now }) => now?.file === file.path);
  const isRendered = file.html !== undefined && !showsSource && !passage;

  const move = (by: number, extend = false) => select(line ? Math.max(1, line + by) : 1, extend);
  const nextChange = () => {
    const starts = lines.flatMap(({ isChanged }, index) =>
      isChanged && !lines[index - 1]?.isChanged ? [index + 1] : [],
    );
    const next = starts.find((start) => start > line) ?? starts[0];
    if (next) select(next);
    else announce('This file has no changes from the starter to show.');
  };
  useKeys({
    j: () => move(1),
    k: () => move(-1),
    J: () => move(1, true),
    K: () => move(-1, true),
    d: nextChange,
    Escape: () => select(0),
  });
  useLayoutEffect(() => {
    scroller.current?.querySelector('.cursor')?.scrollIntoView({ block: 'nearest' });
  }, [line]);

  const removed = (texts: string[]) =>
    showsRemoved && texts.length > 0 && <del class="removed">{texts.join('\n')}</del>;
  const toggleSource = () => {
    setShowsSource(isRendered);
    select(0);
  };
  return (
    <>
      <div class="code" ref={scroller}>
        {isRendered ? (
          // The server has escaped the student's own HTML.
          <article
            class="answer"
            dangerouslySetInnerHTML={{ __html: maskPage(file.html ?? '').body.innerHTML }}
          />
        ) : (
          <>
            {lines.map(({ html, isChanged, removed: before }, index) => {
              const at = index + 1;
              const isSelected = passage !== undefined && at >= passage.from && at <= passage.to;
              const isNoted = notes.some(({ now }) => now && at >= now.from && at <= now.to);
              const looks = {
                line: true,
                changed: isChanged,
                noted: isNoted,
                selected: isSelected,
                cursor: at === line,
              };
              return (
                <Fragment key={at}>
                  {removed(before)}
                  <div
                    class={Object.entries(looks)
                      .flatMap(([name, isOn]) => (isOn ? [name] : []))
                      .join(' ')}
                  >
                    <button
                      type="button"
                      tabIndex={-1}
                      aria-label={`Line ${at}${isChanged ? ', changed' : ''}`}
                      onClick={(event) => select(at, event.shiftKey)}
                    >
                      {at}
                    </button>
                    <code dangerouslySetInnerHTML={{ __html: html }} />
                  </div>
                  {notes
                    .filter(({ now }) => now?.to === at)
                    .map((note) => (
                      <NoteCard key={note.entry.id} note={note} />
                    ))}
                </Fragment>
              );
            })}
            {removed(removedAtEnd)}
          </>
        )}
      </div>
      <footer class="row">
        <small class="grow" aria-live="polite">
          {passage
            ? mask(placeName(passage))
            : file.starter === undefined
              ? 'The starter has no such file.'
              : 'Green marks their changes.'}
          {passage && <span class="unseen">{mask(passage.code.split('\n')[line - passage.from] ?? '')}</span>}
        </small>
        {file.html !== undefined && (
          <Button look="quiet" onClick={toggleSource}>
            {isRendered ? 'Show source' : 'Show rendered'}
          </Button>
        )}
        {file.starter !== undefined && !isRendered && (
          <label class="check">
            <input type="checkbox" checked={showsRemoved} onChange={() => setShowsRemoved(!showsRemoved)} />{' '}
            Removed lines
          </label>
        )}
        <Button shortcut="c" onClick={onComment}>
          {passage ? 'Comment here' : 'Comment'}
        </Button>
      </footer>
    </>
  );
}
