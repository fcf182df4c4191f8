const tasks = new Set<() => void>();

/** Runs a task as the process exits, unless the returned function is called first. All tasks share one listener. */
export function atExit(task: () => void): () => void {
  if (tasks.size === 0) process.on('exit', runTasks);
  tasks.add(task);
  return () => {
    tasks.delete(task);
    if (tasks.size === 0) process.off('exit', runTasks);
  };
}

function runTasks(): void {
  for (const task of tasks) task();
}
