/**
 * Words and operators, without layout, quotes or comment marks, so that code is recognised in a comment, a
 * handout, a JSON string or an inline source map.
 */
export function tokensOf(text: string): string[] {
  const decoded = text
    .replace(/base64,([\w+/=]{40,})/g, (_, data: string) => Buffer.from(data, 'base64').toString())
    .replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
  return decoded.replace(/\\[nrt]/g, ' ').match(/[\p{L}\p{N}_$]+|[^\s'"`;,/*\\{}]/gu) ?? [];
}
