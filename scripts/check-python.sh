#!/usr/bin/env bash
# Lints all the Python in the repository, and checks the types of what ships. It needs ruff and mypy on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

ruff check --no-cache .
ruff format --no-cache --check .

cache=$(mktemp -d)
trap 'rm -rf "$cache"' EXIT
# A reference and its starter have modules of the same names, so each folder is checked by itself.
for folder in grader/languages/python/{guest,tools} {reference,starter}/*/ templates/*/{reference,starter}; do
  compgen -G "$folder/*.py" >/dev/null || continue
  echo -n "$folder: "
  mypy --strict --python-version 3.10 --cache-dir "$cache/$folder" "$folder"
done
