import { raw } from 'hono/html';
import MarkdownIt from 'markdown-it';
import { lmsOf } from '../lms/lms.ts';
import type { DownloadKind, ResultSummary, ScoreChange } from '../model/classroom.ts';
import type { Rubric } from '../model/rubric.ts';
import type { SimilarWork } from '../model/similar-work.ts';
import { fence } from '../report/escape.ts';
import type { Html } from '../support/html.ts';
import { attentionSection } from './attention.ts';
import { causesSection, sharedCauses } from './causes-section.ts';
import { type Bar, distribution, svgChart, textChart } from './chart.ts';
import { anchorOf, reviewPage } from './html.ts';
import { changesSection, counted, criteriaSection, overview, studentsSection } from './marks.ts';
import { similarWorkSection } from './similar-work.ts';
import type { Tally } from './tally.ts';
import { suspectsSection, testNames, testsInOrder, testsSection } from './tests.ts';
import { section, sentence } from './words.ts';

interface SummaryInput {
  rubric: Rubric;
  kind: DownloadKind;
  summaries: ResultSummary[];
  tally: Tally;
  changes: ScoreChange[];
  notices: string[];
  similar?: SimilarWork;
}

/** The language of the one fence that becomes a picture. Students' text is always fenced as `text`. */
const CHART = 'chart';

/** The class at a glance, most urgent first. */
export function renderSummary({ rubric, kind, summaries, tally, changes, notices, similar }: SummaryInput): {
  markdown: string;
  html: string;
} {
  const names = testNames(testsInOrder(tally));
  const bars = distribution(counted(summaries));
  const sections = [
    attentionSection(summaries, tally, notices),
    changesSection(changes, summaries),
    suspectsSection(rubric, tally, names),
    similarWorkSection(similar),
    section('## Distribution', bars.length > 0 ? [fence(textChart(bars), CHART)] : []),
    criteriaSection(rubric, summaries),
    testsSection(tally, names),
    causesSection(tally, summaries, names),
    studentsSection(summaries, sharedCauses(tally)),
  ];
  const headings = sections.flatMap(([heading]) => heading?.slice('## '.length) ?? []);
  const blocks = [
    `# Class summary: ${sentence(rubric.title)}`,
    `From ${lmsOf(kind).description}. For staff only: it names students and shows hidden tests.`,
    ...overview(summaries),
    headings.map((heading) => `[${heading}](#${anchorOf(heading)})`).join(' · '),
    ...sections.flat(),
  ];
  const markdown = `${blocks.join('\n\n')}\n`;
  return { markdown, html: reviewPage(`Class summary: ${rubric.title}`, toHtml(markdown, bars)) };
}

function toHtml(markdown: string, bars: Bar[]): Html {
  const parser = new MarkdownIt({ html: false, linkify: false });
  const tokens = parser.parse(markdown, {});
  for (const [index, token] of tokens.entries()) {
    if (token.type === 'fence' && token.info === CHART) {
      token.type = 'html_block';
      token.content = String(svgChart(bars));
    } else if (token.type === 'heading_open' && token.tag === 'h2') {
      token.attrSet('id', anchorOf(tokens[index + 1]?.content ?? ''));
    } else if (token.attrGet('style')) {
      // The page's policy forbids style attributes, which is how markdown-it aligns a column.
      token.attrs = [['class', 'number']];
    }
  }
  return raw(parser.renderer.render(tokens, parser.options, {}));
}
