// A Canvas on loopback, after its published source and API documents, with a second host for its files.
// Its course is 7, and its assignment 45.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

export const TOKEN = '1234~made-up-token';
const PAGE = 2;
const A = '/api/v1/courses/7/assignments/45';
const DUE = '2026-10-02T00:00:00Z';

export async function startCanvas(names = ['Ash, Bo', 'Birch, Cy', 'Cedar, Di']) {
  const files = new Map();
  let lastId = 9000;
  const nextId = () => String(++lastId);
  const state = {
    assignment: {
      id: '45',
      name: 'Lab 1',
      due_at: DUE,
      points_possible: 10,
      grading_type: 'points',
      published: true,
    },
    users: names.map((name, at) => ({
      id: String(1001 + at),
      name,
      sortable_name: name,
      email: `${name.split(',')[0].toLowerCase()}@example.edu`,
      enrollments: [{ course_section_id: '1' }],
    })),
    submissions: {},
    groups: [],
    /** Points that the course's late policy takes. */
    deduction: 0,
    log: [],
    /** Gives a status and a body, 'drop' to hang up at once, or 'lose' to hang up after doing the work. */
    fault: () => undefined,
  };
  for (const { id } of state.users)
    state.submissions[id] = {
      user_id: id,
      attempt: null,
      submitted_at: null,
      cached_due_date: DUE,
      entered_score: null,
      excused: null,
      late_policy_status: null,
      submission_history: [],
      submission_comments: [],
    };

  function show(submission, url) {
    const { submission_history, submission_comments, ...shown } = submission;
    const { late_policy_status: status, submitted_at, cached_due_date, entered_score } = submission;
    const late = status ? status === 'late' : submitted_at > cached_due_date;
    const included = url.searchParams.getAll('include[]').map((name) => [name, submission[name]]);
    const score = entered_score === null ? null : entered_score - (late ? state.deduction : 0);
    return { ...shown, late, score, ...Object.fromEntries(included) };
  }

  function page(items, url) {
    const at = Number(url.searchParams.get('page') ?? 1);
    const link = (number, rel) => {
      url.searchParams.set('page', number);
      return `<${url}>; rel="${rel}"`;
    };
    const links = [link(at, 'current'), ...(items.length > at * PAGE ? [link(at + 1, 'next')] : [])];
    return [200, items.slice((at - 1) * PAGE, at * PAGE), { Link: links.join(',') }];
  }

  function update(own, { submission = {}, comment }) {
    const { excuse, posted_grade, late_policy_status } = submission;
    if (excuse && posted_grade)
      return [400, { error: 'Cannot simultaneously grade and excuse an assignment' }];
    if (excuse) Object.assign(own, { excused: true, entered_score: null });
    const group = state.groups.find(({ members }) => members.includes(own.user_id));
    const isShared = group && !state.assignment.grade_group_students_individually;
    for (const each of isShared ? group.members.map((id) => state.submissions[id]) : [own])
      if (posted_grade && (each === own || !each.excused))
        Object.assign(each, { excused: false, entered_score: Number(posted_grade) });
    if (late_policy_status) own.late_policy_status = late_policy_status;
    if (!comment) return [200, own];
    const attachments = comment.file_ids.map((id) => files.get(id));
    if (!attachments.every((file) => file?.isConfirmed)) return [401, { status: 'unauthorized' }];
    const { text_comment, attempt } = comment;
    own.submission_comments.push({
      id: nextId(),
      author_id: '5',
      comment: text_comment,
      attempt,
      attachments,
    });
    return [200, own];
  }

  function answerApi({ method, url, headers, body }) {
    if (headers.authorization !== `Bearer ${TOKEN}`)
      return [401, { errors: [{ message: 'Invalid access token.' }] }, { 'WWW-Authenticate': 'Bearer' }];
    const path = url.pathname;
    const number = /(\d+)\D*$/.exec(path)?.[1];
    const own = state.submissions[number];
    if (path === '/api/v1/courses/7/users') return page(state.users, url);
    if (path === '/api/v1/courses/7/sections')
      return page(
        ['Monday', 'Friday'].map((name, at) => ({ id: `${at + 1}`, name })),
        url,
      );
    if (path === '/api/v1/courses/7/late_policy' && state.deduction)
      return [200, { late_policy: { late_submission_deduction_enabled: true } }];
    if (path === '/api/v1/group_categories/3/groups')
      return page(
        state.groups.map(({ id, name }) => ({ id, name })),
        url,
      );
    if (path === `/api/v1/groups/${number}/users`)
      return page(
        state.groups.find(({ id }) => id === number).members.map((id) => ({ id })),
        url,
      );
    if (path === A) return [200, state.assignment];
    if (path === `${A}/submissions`)
      return page(
        Object.values(state.submissions).map((each) => show(each, url)),
        url,
      );
    if (own && path === `${A}/submissions/${number}`)
      return method === 'PUT' ? update(own, JSON.parse(body)) : [200, show(own, url)];
    if (own && path === `${A}/submissions/${number}/comments/files`)
      return [200, { upload_url: `${store.url}/upload`, upload_params: { key: nextId(), policy: 'signed' } }];
    if (path === `/files/${number}/download`)
      return [302, '', { Location: `${store.url}/${number}?signature=s` }];
    if (path === `/api/v1/files/${number}/create_success`) {
      files.get(number).isConfirmed = true;
      return [200, { id: number }];
    }
    return [404, { errors: [{ message: 'The specified resource does not exist.' }] }];
  }

  async function answerStore({ method, url, headers, body }) {
    if (method === 'GET') return [200, files.get(url.pathname.slice(1)).text];
    const form = await new Response(body, {
      headers: { 'content-type': headers['content-type'] },
    }).formData();
    if ([...form.keys()].join() !== 'key,policy,file') return [403, 'The signature does not match.'];
    files.set(form.get('key'), { name: form.get('file').name, text: await form.get('file').text() });
    return [303, '', { Location: `${api.url}/api/v1/files/${form.get('key')}/create_success` }];
  }

  async function serve(host, answer) {
    const server = createServer(async (incoming, response) => {
      const { method, headers } = incoming;
      const url = new URL(incoming.url, `http://${headers.host}`);
      const request = { host, method, url, path: url.pathname, headers, body: await buffer(incoming) };
      state.log.push(request);
      const fault = await state.fault(request);
      const reply = fault && fault !== 'lose' ? fault : await answer(request);
      if (typeof fault === 'string') return response.destroy();
      const [status, body, more] = reply;
      response.writeHead(status, more).end(typeof body === 'string' ? body : JSON.stringify(body));
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    return { server, url: `http://127.0.0.1:${server.address().port}` };
  }
  const [api, store] = [await serve('canvas', answerApi), await serve('store', answerStore)];

  return Object.assign(state, {
    url: api.url,
    storeUrl: store.url,
    /** A group's hand-in is copied to each member. */
    submit(user, contents, time = '2026-10-01T12:00:00Z') {
      const attachments = Object.entries(contents).map(([display_name, text]) => {
        const id = nextId();
        files.set(id, { text });
        return { id, display_name, size: Buffer.byteLength(text), url: `${api.url}/files/${id}/download` };
      });
      const {
        members = [user],
        id = null,
        name = null,
      } = state.groups.find((group) => group.members.includes(user)) ?? {};
      for (const own of members.map((member) => state.submissions[member])) {
        const version = { attempt: own.attempt + 1, submitted_at: time, attachments, group: { id, name } };
        Object.assign(own, version).submission_history.push(version);
      }
      return attachments;
    },
    addGroup(name, members) {
      state.assignment.group_category_id = '3';
      state.groups.push({ id: String(70 + state.groups.length), name, members });
    },
    close() {
      for (const { server } of [api, store]) server.close().closeAllConnections();
    },
  });
}
