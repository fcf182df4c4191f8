import type { Exchange } from '../model/run.ts';
import { clipLines, linesLeftOut } from '../support/words.ts';
import { fence, oneLine, showControls } from './escape.ts';

const MAX_BODY = 700;

/** Markdown blocks that show a test's last requests, each with the server's response. */
export function showExchanges(exchanges: Exchange[]): string[] {
  if (exchanges.length === 0) return [];
  const text = exchanges.map((exchange) => linesOf(exchange).join('\n')).join('\n\n');
  return ['The test sent (>) and your server answered (<):', fence(text)];
}

function linesOf({ method, path, requestBody, status, location, responseBody }: Exchange): string[] {
  const request = [oneLine(`${method} ${path}`), ...bodyLines(requestBody)];
  const response = [
    String(status ?? '[no answer]'),
    ...(location === undefined ? [] : [oneLine(`Location: ${location}`)]),
    ...bodyLines(responseBody),
  ];
  return [...request.map((line) => `> ${line}`), ...response.map((line) => `< ${line}`)];
}

function bodyLines(body = ''): string[] {
  if (body.trim() === '') return [];
  const lines = showControls(body.replaceAll('\r\n', '\n')).trimEnd().split('\n');
  return clipLines(lines, MAX_BODY, linesLeftOut);
}
