#!/usr/bin/env bash
# Checks that topicseg installs with no compiler on each platform. The one argument is uv's path.
set -euo pipefail
uv=$1
# Snakemake needs connection-pool, which has no wheel but is plain Python.
resolve() {
    "$uv" pip compile pyproject.toml --quiet --only-binary :all: --no-binary connection-pool \
        --python-platform "$1" --python-version "$2" "${@:3}" >/dev/null
}
# Where all extras resolve together, so does every pair of them.
extras=(--extra={embeddings,multilingual,cjk,pandas,langchain,llamaindex,tiktoken,writer,study,cluster,training})
for platform in {x86_64,aarch64}-manylinux_2_28 {x86_64,aarch64}-apple-darwin x86_64-pc-windows-msvc; do
    for python in 3.11 3.14; do resolve "$platform" "$python"; done
    resolve "$platform" 3.11 "${extras[@]}"
done
echo "The core and every extra resolve from wheels."
