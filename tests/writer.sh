#!/usr/bin/env bash
# Serves a small model on loopback, and runs tests/served against it. The arguments are the folders
# of the programs that serve and that test, and then the servers: transformers, llama.cpp or both.
set -euo pipefail
serving=$(realpath "$1") testing=$2
shift 2
if [[ " $* " == *" llama.cpp "* ]] && ! command -v llama-server > /dev/null; then
    echo "Put llama.cpp's llama-server on the PATH, or give SERVERS=transformers." >&2
    exit 1
fi
folder=$(mktemp -d) server=
trap '[[ -z $server ]] || kill $server || true; rm -rf "$folder"' EXIT
# Both servers hold less than topicseg assumes, so that their replies have to set the window.
context=2048
export WRITER WRITER_MODEL=SmolLM2-135M-Instruct TOPICSEG_WRITER_KEY=right TOPICSEG_CACHE=off
# On a busy machine, a second thread spends its time waiting for the first.
export OMP_NUM_THREADS=1
timeout 600 "$serving/python" tests/served/prepare_model.py "$folder/$WRITER_MODEL"

serve() {
    cd "$folder"
    case $1 in
        transformers)
            HF_HUB_OFFLINE=1 exec "$serving/transformers" serve --host 127.0.0.1 --port 0 \
                --device cpu --dtype float32 --max-model-len $context --log-level info ;;
        llama.cpp)
            exec llama-server --host 127.0.0.1 --port 0 --model "$WRITER_MODEL/model.gguf" \
                --ctx-size $context --parallel 1 --threads 1 --n-predict 150 --seed 1 --temp 0 \
                --repeat-penalty 1.1 --api-key "$TOPICSEG_WRITER_KEY" ;;
        *) echo "Unknown server: $1" && exit 1 ;;
    esac
}

fail() {
    tail -n 30 "$log" >&2
    echo "$1" >&2
    exit 1
}

for name in "$@"; do
    echo "Testing against $name"
    log=$folder/$name.log
    : > "$log"
    serve "$name" >> "$log" 2>&1 &
    server=$! deadline=$((SECONDS + 180))
    until address=$(grep -m 1 -oE 'http://127\.0\.0\.1:[1-9][0-9]*' "$log"); do
        kill -0 $server 2> /dev/null && ((SECONDS < deadline)) || fail "$name did not start."
        sleep 1
    done
    WRITER=$address/v1
    timeout 900 "$testing/pytest" -sv tests/served || fail "The tests failed against $name."
    kill $server
    server=
done
