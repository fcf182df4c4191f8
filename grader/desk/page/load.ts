import { useEffect, useState } from 'preact/hooks';
import type { ClassView, StudentView } from '../api.ts';
import { messageOf, request, studentPath } from './client.ts';
import { state, update } from './state.ts';

// An answer counts only if no later question has been asked.
let classTurn = 0;
let studentTurn = 0;
let openId: string | undefined;

export async function loadClass(): Promise<void> {
  const turn = ++classTurn;
  const before = state.view;
  try {
    const view = await request<ClassView>('class');
    // A save that came back in the meantime is newer than this answer.
    if (turn !== classTurn || state.view !== before) return;
    document.title = `${view.title} · Marking desk`;
    update({ view, marker: view.marker ?? state.marker, classError: undefined });
  } catch (error) {
    update({ classError: messageOf(error) });
  }
}

export function openStudent(id: string | undefined): void {
  openId = id;
  update({ student: undefined, studentError: undefined });
  loadStudent();
}

export async function loadStudent(): Promise<void> {
  const turn = ++studentTurn;
  if (openId === undefined) return;
  try {
    const student = await request<StudentView>(studentPath(openId));
    if (turn === studentTurn) update({ student, studentError: undefined });
  } catch (error) {
    if (turn === studentTurn) update({ studentError: messageOf(error) });
  }
}

/** What the server has at a path, asked for again whenever the class changes. */
export function useAnswer<Answer>(path: string): { answer?: Answer; error?: string; retry(): void } {
  const [outcome, setOutcome] = useState<{ answer?: Answer; error?: string }>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    request<Answer>(path)
      .then(
        (answer) => ({ answer }),
        (error) => ({ error: messageOf(error) }),
      )
      .then((next) => isCurrent && setOutcome(next));
    return () => {
      isCurrent = false;
    };
  }, [path, tries, state.view]);
  return { ...outcome, retry: () => setTries(tries + 1) };
}
