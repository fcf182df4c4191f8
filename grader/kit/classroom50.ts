// Classroom 50 serves an autograder from public pages, so ours is the student kit and nothing more.
import type { Assignment } from '../model/assignment.ts';
import { BAKED_FILE, KIT_FOLDER } from '../model/kit.ts';
import { AssignmentError } from '../support/errors.ts';
import { writeNewFolder } from '../support/files.ts';
import { MEGABYTE } from '../support/sizes.ts';
import { zipFiles } from '../support/zip.ts';
import { makeKit } from './write.ts';

const MOST_MEGABYTES = 10;

const AUTOGRADER = `"""Checks the student's checkout with the public tests in kit.zip, and writes result.json.

Nothing of the checkout runs outside Rubricon's sandbox: its packages, scripts and settings are not used.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from datetime import datetime, timezone
from pathlib import Path

# Classroom 50 reads step outputs and a summary of its own.
HIDDEN_VARIABLES = ("GITHUB_ACTIONS", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")


def run(command: list[str], kit: Path) -> None:
    program = shutil.which(command[0])
    if program is None:
        sys.exit(f'There is no mark: {command[0]} is missing. Name "node" in the assignment\\'s runtime.')
    environment = {name: value for name, value in os.environ.items() if name not in HIDDEN_VARIABLES}
    if subprocess.run([program, *command[1:]], cwd=kit, env=environment, check=False).returncode != 0:
        sys.exit("There is no mark, because the grader failed. This is not a zero.")


def allow_namespaces(kit: Path) -> None:
    """Only namespaces can confine Python. GitHub's own machines, which last for one job, start with them off."""
    baked = json.loads((kit / "${KIT_FOLDER}" / "${BAKED_FILE}").read_text("utf-8"))
    is_hosted = os.environ.get("RUNNER_ENVIRONMENT") == "github-hosted"
    if baked.get("languageName") == "python" and is_hosted and shutil.which("sudo"):
        setting = "kernel.apparmor_restrict_unprivileged_userns=0"
        subprocess.run(["sudo", "-n", "sysctl", "-w", setting], check=False)


def main() -> None:
    checkout = Path.cwd()
    # The student may have committed files or links with these names.
    result_file, body_file = checkout / "result.json", checkout / "release-body.md"
    for path in (result_file, body_file):
        path.unlink(missing_ok=True)

    with tempfile.TemporaryDirectory() as folder:
        kit = Path(folder)
        with zipfile.ZipFile(Path(__file__).with_name("kit.zip")) as archive:
            archive.extractall(kit)
        allow_namespaces(kit)
        run(["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"], kit)
        check = ["node", "${KIT_FOLDER}/dist/kit.js", "check", "--work", str(checkout)]
        run([*check, "--out", "out", "--format", "classroom50"], kit)
        scores = json.loads((kit / "out" / "classroom50.json").read_text("utf-8"))
        shutil.copyfile(kit / "out" / "report.md", body_file)

    if scores is None:
        sys.exit("There is no mark, because the work could not be graded. This is not a zero.")
    variables = os.environ
    result = {
        "schema": "classroom50/result/v1",
        "classroom": variables["CLASSROOM"],
        "assignment": variables["ASSIGNMENT"],
        "assignment_type": variables.get("ASSIGNMENT_TYPE") or "individual",
        "owner": variables.get("OWNER") or variables["USERNAME"],
        "submission": variables["SUBMISSION_TAG"],
        "commit": variables["COMMIT_URL"],
        "release": variables["RELEASE_URL"],
        "review": variables.get("REVIEW_URL") or variables["COMMIT_URL"],
        "datetime": datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
        **scores,
    }
    result_file.write_text(json.dumps(result), "utf-8")


if __name__ == "__main__":
    main()
`;

/** Writes the folder that goes under `<classroom>/autograders/`, and counts the tests that it has and lacks. */
export async function writeClassroom50(
  assignment: Assignment,
  folder: string,
  onWarning: (message: string) => void,
): Promise<{ given: number; withheld: number }> {
  // Writing nothing fails if the folder is in use, which is better learnt before the tests run.
  writeNewFolder(folder, []);
  const { files, ...counts } = await makeKit(assignment, onWarning);
  const needed = [...files].filter(([path]) => path === 'package.json' || path.startsWith(`${KIT_FOLDER}/`));
  const zip = await zipFiles(new Map(needed));
  if (zip.length > MOST_MEGABYTES * MEGABYTE)
    throw new AssignmentError(
      `The bundle would be over Classroom 50's limit of ${MOST_MEGABYTES} MB. Take large files out of the starter.`,
    );
  writeNewFolder(
    folder,
    new Map<string, string | Uint8Array>([
      ['autograder.py', AUTOGRADER],
      ['kit.zip', zip],
    ]),
  );
  return counts;
}
