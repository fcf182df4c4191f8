import type { Refusal } from '../api.ts';

const token = new URLSearchParams(location.search).get('token') ?? '';

/** A GET, or with a body a POST. */
export async function request<Answer>(path: string, body?: object): Promise<Answer> {
  const response = await fetch(`/api/${path}`, {
    headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  }).catch(() => {
    throw new Error('The desk does not answer. Check that “rubricon desk” is still running.');
  });
  if (response.ok) return response.json();
  const refusal: Partial<Refusal> = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The desk answered with status ${response.status}.`);
}

export const studentPath = (id: string) => `students/${encodeURIComponent(id)}`;
export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
