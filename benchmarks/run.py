"""Race topicseg against its peers: `make races`, or `make races ARGS=c99` for one.

Each contestant runs in a process of its own, on one thread. A full run rewrites results.md.
"""

import json
import os
import platform
import resource
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

# Each race's input, then ours and the contestants that it is measured against.
RACES = {
    "c99": ("C99, 2,000 sentences", "our_c99", "uts_c99"),
    "texttiling": ("TextTiling, 1,000 sentences", "our_texttiling", "nltk_texttiling"),
    "vectors": (
        "Same vectors, 10,000 sentences",
        "our_vectors",
        "ruptures_kernel",
        "textsplit_optimal",
    ),
    "embeddings": ("Same model, end to end, Wiki-50", "our_end_to_end", "chonkie_semantic"),
    "themes": ("Themes, 20 Newsgroups", "our_themes", "sib_themes"),
    "page": ("A page of text, from a cold start", "import_numpy", "a_page", "a_page_in_french"),
    "rows": ("Themes of 18 rows, from a cold start", "import_numpy", "a_few_rows"),
    "growth": ("topicseg.segment", "sentences_10k", "sentences_100k"),
    "count": ("A count, 60,000 sentences", "sentences_60k", "in_8_segments"),
    "levels": ("Levels, 30,000 sentences", "sentences_30k", "in_5_levels"),
    "paragraphs": ("Paragraphs of 200 sentences", "by_sentence", "by_paragraph"),
    "collection": ("topicseg.themes", "paragraphs_200k"),
}
PEERS = ("uts", "nltk", "ruptures", "textsplit", "chonkie", "sib-clustering")
REPEAT_UNDER_SECONDS, REPEATS = 12, 3


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def measure(name):
    import contestants

    work, seconds = getattr(contestants, name)(), []
    while len(seconds) < REPEATS and sum(seconds) < REPEAT_UNDER_SECONDS:
        began = cpu_seconds()
        outcome = work()
        seconds.append(cpu_seconds() - began)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(json.dumps([min(seconds), peak / 2 ** (20 if sys.platform == "darwin" else 10), outcome]))


def race(title, *names):
    threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    ours = None
    for name in names:
        command = [sys.executable, __file__, "--measure", name]
        printed = subprocess.check_output(command, env=os.environ | threads, text=True)
        seconds, megabytes, outcome = json.loads(printed.splitlines()[-1])
        ours = ours or seconds
        costs = f"{seconds:.3g} | {seconds / ours:.1f} | {megabytes:.0f}"
        if outcome is None:
            costs, outcome = costs.rpartition("|")[0] + "| not measured", ""
        row = f"| {title} | `{name}` | {costs} | {outcome} |"
        print(row, flush=True)
        yield row


def main(chosen):
    rows = [row for name in chosen or RACES for row in race(*RACES[name])]
    peers = ", ".join(f"{name} {version(name)}" for name in PEERS)
    page = [
        "# Speed\n",
        f"Written by `make bench` on {platform.machine()}, Python {platform.python_version()}.",
        f"One thread. Peers: {peers}.",
        "Times are the best of up to three runs. Memory is the whole process, its input included.",
        "A cold start is timed in a new process, and its memory is not measured.",
        "The five Pk figures are Choi 3-11, Wiki-50, Clinical and the two physics sets.\n",
        "| Race | Contestant | CPU s | × the first | Peak MB | Outcome |",
        "| --- | --- | --- | --- | --- | --- |",
    ]
    if not chosen:
        Path(__file__).with_name("results.md").write_text("\n".join([*page, *rows, ""]), "utf-8")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(sys.argv[2])
    else:
        main(sys.argv[1:])
