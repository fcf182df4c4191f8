// The leads about similar work. The desk reads what the last comparison stored, and never touches a mark.
import { basename, join } from 'node:path';
import { HTTPException } from 'hono/http-exception';
import type { ClassMember } from '../batch/store/graded.ts';
import type { Pair } from '../model/similarity.ts';
import {
  DISMISSALS_FILE,
  digestOf,
  dismissLead,
  listLeads,
  readDismissals,
  reopenLead,
} from '../similarity/dismissals.ts';
import { layOutPair, pairPage } from '../similarity/pages/index.ts';
import { COMPARISON_FILE, pairPagePath, readComparison } from '../similarity/store.ts';
import { publishComparison } from '../similarity/update.ts';
import { type Corpus, type NamedWork, readCorpus } from '../similarity/works.ts';
import { UsageError } from '../support/errors.ts';
import { fileStamp } from '../support/files.ts';
import type { DismissRequest, PairDownload, PairView, SimilarView, WorkRow } from './api.ts';
import { aliasOf } from './rows.ts';

export interface Leads {
  /** Undefined if the class has not been compared. */
  list(): SimilarView | undefined;
  show(key: string): Promise<PairView>;
  download(key: string, usesAliases: boolean): Promise<PairDownload>;
  /** The caller holds the folder's lock. */
  dismiss(key: string, request: DismissRequest): void;
  /** Reading the class for its rare comments and names is slow, so it outlives a reading of the folder. */
  explained: { stamp?: string; explain?: ReturnType<typeof openExplainer> };
}

export function openLeads(
  out: string,
  title: string,
  members: Map<string, ClassMember>,
  earlier?: Leads,
): Leads {
  const explained = earlier?.explained ?? {};
  let kept: { stamp: string; view?: SimilarView } | undefined;
  const list = () => {
    const stamp = [COMPARISON_FILE, DISMISSALS_FILE].map((name) => fileStamp(join(out, name))).join();
    if (kept?.stamp !== stamp) kept = { stamp, view: readView(out, title, members) };
    return kept.view;
  };
  const find = (key: string) => {
    const view = list();
    const lead = view?.leads.find((other) => other.key === key);
    return view && lead ? { view, lead } : refuseLead();
  };
  const explain = async (lead: Pair) => {
    const stamp = fileStamp(join(out, COMPARISON_FILE));
    if (!explained.explain || explained.stamp !== stamp) {
      explained.explain = openExplainer(readCorpus(out));
      explained.stamp = stamp;
    }
    return (await explained.explain)(lead);
  };
  return {
    list,
    explained,
    async show(key) {
      const { a, b, likeness, given } = await explain(find(key).lead);
      return {
        ...layOutPair(a.files, b.files, likeness, given),
        digests: [digestOf(a.files), digestOf(b.files)],
      };
    },
    async download(key, usesAliases) {
      const { view, lead } = find(key);
      const { a, b, likeness, given } = await explain(lead);
      const party = (work: NamedWork) =>
        usesAliases
          ? { ...work, id: view.works.find(({ id }) => id === work.id)?.alias ?? '', name: undefined }
          : work;
      return {
        html: pairPage({ title, a: party(a), b: party(b), pair: lead, likeness, spread: view.spread, given }),
      };
    },
    dismiss(key, { marker, note, digests }) {
      const { a, b } = find(key).lead;
      if (note === null) reopenLead(out, { a, b });
      else dismissLead(out, { a, b, note, by: marker, at: new Date().toISOString(), digests });
      kept = undefined;
      const stored = readComparison(out);
      if (stored) publishComparison(out, stored);
    },
  };
}

async function openExplainer({ works, given }: Corpus) {
  const { createExplainer } = await import('../similarity/engine/index.ts');
  const explain = createExplainer(works, given);
  return (pair: Pair) => {
    const [a, b] = [pair.a, pair.b].map((id) => works.find((work) => work.id === id) ?? refuseLead()) as [
      NamedWork,
      NamedWork,
    ];
    return { a, b, given, likeness: explain(a, b) };
  };
}

function refuseLead(): never {
  throw new HTTPException(404, { message: 'There is no such lead now. Choose one under "Similar work".' });
}

function readView(out: string, title: string, members: Map<string, ClassMember>): SimilarView | undefined {
  const stored = orProblem(() => readComparison(out));
  if (!stored) return undefined;
  // Neither file may keep the class from being marked.
  if (typeof stored === 'string')
    return { leads: [], works: [], groups: [], tooShort: [], spread: [], notices: [stored] };
  const dismissals = orProblem(() => readDismissals(out));
  const isSound = typeof dismissals !== 'string';
  const { pairs, groups, tooShort, spread, notices } = stored;
  const digests = new Map(stored.works.map(({ id, digest }) => [id, digest]));
  const leads = listLeads(pairs, isSound ? dismissals : [], (id) => digests.get(id));
  let outside = 0;
  const works = stored.works.map(({ id, name, isOutside }): WorkRow => {
    if (isOutside) return { id, name, isOutside, alias: `Source ${++outside}`, students: [] };
    const partners = members.get(id)?.partners.map((partner) => partner.id) ?? [];
    return { id, name, alias: aliasOf(title, id), students: [id, ...partners] };
  });
  return {
    leads: leads.map((lead) => ({ ...lead, key: basename(pairPagePath(lead), '.html') })),
    works,
    groups,
    tooShort,
    spread,
    notices: isSound ? notices : [dismissals, ...notices],
  };
}

function orProblem<Value>(read: () => Value): Value | string {
  try {
    return read();
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}
