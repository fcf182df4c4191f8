// A student's written answers, as HTML.
import MarkdownIt from 'markdown-it';

/** A longer file is shown as source, so that no answer can keep the server busy. */
const MOST_CHARACTERS = 100_000;

/** Without these rules a link or an image stays text, so nothing loads and nothing can be followed. */
const markdown = new MarkdownIt({ html: false, breaks: true }).disable([
  'image',
  'link',
  'autolink',
  'reference',
]);

/** Undefined for a file that is not a written answer. */
export function renderAnswer(path: string, text: string): string | undefined {
  if (!/\.(?:md|markdown)$/i.test(path) || text.length > MOST_CHARACTERS) return undefined;
  const tokens = markdown.parse(text, {});
  // The page's policy forbids the `style` attribute by which a column is aligned.
  for (const token of tokens) if (token.tag !== 'ol') token.attrs = null;
  return markdown.renderer.render(tokens, markdown.options, {});
}
