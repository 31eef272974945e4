#!/usr/bin/env bash
# Runs tests against the oldest versions that pyproject.toml allows.
# The arguments are uv's path, the extras to install, and then those for pytest.
set -euo pipefail
uv=$1 folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
"$uv" venv --quiet --python "$(dirname "$uv")/python" "$folder"
"$uv" pip install --quiet --python "$folder" --resolution lowest-direct -e ".[$2]"
# What only the tests need has no bounds, and must not lift the versions under test.
"$uv" pip freeze --quiet --python "$folder" --exclude-editable >"$folder/lowest.txt"
"$uv" pip install --quiet --python "$folder" -c "$folder/lowest.txt" -e ".[testing]"
"$folder/bin/python" -m pytest -p no:cacheprovider "${@:3}"
