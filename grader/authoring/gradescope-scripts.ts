import { NO_MARK_YET, NO_SANDBOX } from '../report/summary.ts';

/** Time for the container to start and for the grader to stop, within Gradescope's timeout. */
const SPARE_SECONDS = 45;

/** Runs once, as root, when Gradescope builds its image. The references are relative to the assignment. */
export function setupScript(reference: string | undefined, pythonReference?: string): string {
  return `#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
[ -d grader ] || cd /autograder/source
export PATH="$PWD/node/bin:$PATH"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

has_node() {
  command -v npm >/dev/null && node -e '
    const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19) ? 0 : 1);'
}

# Ubuntu 22.04's own Node is version 12.
install_node() {
  local site=https://nodejs.org/dist/latest-v24.x chip=x64 sum file
  [ "$(uname -m)" != aarch64 ] || chip=arm64
  if ! command -v curl >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y ca-certificates curl
  fi
  curl -fsSL --retry 3 -o "$scratch/sums" "$site/SHASUMS256.txt"
  read -r sum file < <(grep -e "-linux-$chip.tar.gz$" "$scratch/sums")
  curl -fsSL --retry 3 -o "$scratch/node.tar.gz" "$site/$file"
  echo "$sum  $scratch/node.tar.gz" | sha256sum --check
  mkdir -p node
  tar -xzf "$scratch/node.tar.gz" -C node --strip-components=1
  hash -r
}

has_node || install_node
(cd grader && npm install --omit=dev --ignore-scripts --no-audit --no-fund)

# An autograder that cannot grade the solution fails now, before any student meets it.
${reference === undefined ? '' : `${gradeCommand(reference)}\n`}${pythonReference === undefined ? '' : pythonSetup(pythonReference)}`;
}

function pythonSetup(reference: string): string {
  return `if ! command -v python3 >/dev/null || ! command -v bwrap >/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3 bubblewrap
fi
# Code 2 means that no sandbox can start. An image is built under other rules than it runs under, so that proves nothing.
status=0
${gradeCommand(reference)} || status=$?
[ "$status" != 2 ] || echo "Python could not be graded here. Submit the Python solution to see whether the autograder can." >&2
[ "$status" = 0 ] || [ "$status" = 2 ]
`;
}

function gradeCommand(reference: string): string {
  return `node grader/bin/rubricon.js grade assignment/rubric.json ${shellWord(`assignment/${reference}`)} --out "$scratch"`;
}

/** Runs for each submission. It stops the grader before Gradescope would, because a timeout there is a zero. */
export function runScript(minutes: number): string {
  const seconds = minutes * 60 - SPARE_SECONDS;
  return `#!/usr/bin/env bash
set -uo pipefail
[ -d source/grader ] || cd /autograder || exit
export PATH="$PWD/source/node/bin:$PATH"
mkdir -p results

# This stands unless the grader gets as far as replacing it.
echo ${unmarked('grader-fault')} > results/results.json

timeout --kill-after=10 ${seconds} node source/grader/bin/rubricon.js \\
  grade source/assignment/rubric.json submission --format gradescope --out results
status=$?

if [ "$status" = 124 ]; then
  echo "Grading was stopped after ${seconds} s, with no mark. Grade this submission with rubricon grade." >&2
  echo ${unmarked('needs-attention')} > results/results.json
elif [ "$status" = 2 ]; then
  echo "There is no mark, for the reason above. Download the submissions, and grade them with rubricon batch." >&2
  echo ${unmarked('grader-fault', NO_SANDBOX)} > results/results.json
elif [ "$status" != 0 ]; then
  echo "The grader ended with code $status. If that is 137, give the autograder more memory." >&2
fi
`;
}

function unmarked(status: keyof typeof NO_MARK_YET, why = NO_MARK_YET[status]): string {
  return shellWord(
    JSON.stringify({
      tests: [],
      output: `There is no mark yet. This is not a zero. ${why}`,
      output_format: 'text',
      stdout_visibility: 'hidden',
      extra_data: { status },
    }),
  );
}

function shellWord(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
