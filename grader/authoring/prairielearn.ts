// A PrairieLearn question that Rubricon grades. A grading job has no set-up step, so the grader goes in an image.
import { randomUUID } from 'node:crypto';
import type { Assignment } from '../model/assignment.ts';
import { notGradable } from '../report/formats/prairielearn.ts';
import { NO_SANDBOX } from '../report/summary.ts';
import { writeNewFolder } from '../support/files.ts';
import { graderFiles, under } from './grader-files.ts';
import { gradingFiles } from './grading-files.ts';

/** The most that PrairieLearn allows. Its default of 30 would not let a few endless loops reach their limits. */
const SECONDS = 600;

/** One image serves every assignment, so it has what Python needs too. */
const DOCKERFILE = `FROM node:22-bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends python3 bubblewrap && rm -rf /var/lib/apt/lists/*
COPY grader /opt/rubricon
RUN cd /opt/rubricon && npm install --omit=dev --ignore-scripts --no-audit --no-fund
`;

/** PrairieLearn reads the result only after exit code 0. It finds the job's folder from its own place. */
const RUN = `#!/bin/sh
cd "$(dirname "$0")/.." || exit
mkdir -p results student
out=$(mktemp -d)
timeout --kill-after=10 ${SECONDS - 45} node "\${RUBRICON_HOME:-/opt/rubricon}/bin/rubricon.js" \\
  grade tests/assignment/rubric.json student --format prairielearn --out "$out" >/dev/null 2>"$out/errors"
# Code 2 means that no sandbox can start. The job's log, which is for staff, gets the reason.
if [ $? = 2 ]; then
  cat "$out/errors" >&2
  exec cp tests/no-sandbox.json results/results.json
fi
cp "$out/prairielearn.json" results/results.json 2>/dev/null || cp tests/no-mark.json results/results.json
`;

const QUESTION = `<pl-question-panel>
  <p>Run <code>npm run submit</code> in your project, and upload the zip that it makes.</p>
  <pl-file-upload file-names="submission.zip"></pl-file-upload>
</pl-question-panel>

<pl-submission-panel>
  <pl-external-grader-results></pl-external-grader-results>
</pl-submission-panel>
`;

/** Writes `image/`, to build once for a course, and `question/`. */
export async function writePrairieLearn(
  assignment: Assignment,
  folder: string,
  image: string,
  onWarning?: (message: string) => void,
): Promise<void> {
  // Writing nothing fails if the folder is in use, which is better learnt before the tests run.
  writeNewFolder(folder, []);
  const info = {
    uuid: randomUUID(),
    title: assignment.title,
    topic: 'Programming',
    type: 'v3',
    singleVariant: true,
    gradingMethod: 'External',
    externalGradingOptions: { enabled: true, image, entrypoint: '/grade/tests/run.sh', timeout: SECONDS },
  };
  const files = new Map<string, string | Uint8Array>([
    ['image/Dockerfile', DOCKERFILE],
    ...under('image/grader', graderFiles()),
    ['question/info.json', `${JSON.stringify(info, null, 2)}\n`],
    ['question/question.html', QUESTION],
    ['question/tests/run.sh', RUN],
    ['question/tests/no-mark.json', notGradable('grader-fault')],
    ['question/tests/no-sandbox.json', notGradable('grader-fault', NO_SANDBOX)],
    ...under('question/tests/assignment', await gradingFiles(assignment, onWarning)),
  ]);
  writeNewFolder(folder, files);
}
