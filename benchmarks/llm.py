"""The method `llm` against the default, on stored answers.

`make llm` rewrites llm.md, and the cuts that the study reads from workflow/predictions.
A stand-in server on loopback replays llm_answers.json. A prompt that has no answer there is written
to results/prompts/HASH.txt. An answer saved beside it as HASH.answer is taken in on the next run.
"""

import hashlib
import json
import os
import sys
import warnings
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import numpy as np
from inputs import RESULTS, corpus, write_page

import topicseg
from topicseg.metrics.intervals import Statistic
from topicseg.study.config.datasets import shipped_config
from topicseg.study.config.plan import MADE_FROM, folder_of, reading_of
from topicseg.study.predict.predictions import Predictions, Run
from topicseg.training.samples import in_stable_order

DOCUMENTS = {
    "choi_3_11": 3,
    "wiki50": 5,
    "wikipedia_articles": 4,
    "clinical": 6,
    "physics_manual": 3,
    "physics_asr": 3,
    "talks": 6,
    "fr_debates": 2,
}
CONTEXTS = {"llm, large context": 200_000, "llm, 8,000 tokens": 8000}
IN_THE_STUDY = dict(zip(CONTEXTS, ("llm_at_once", "llm_in_windows"), strict=True))
ANSWERS, PROMPTS = Path(__file__).with_name("llm_answers.json"), RESULTS / "prompts"
METHOD = f"""\
Written by `make llm`. It scores {sum(DOCUMENTS.values())} benchmark documents outside dev,
chosen by a hash of their names. Each cell is Pk / F1 within 2 units / exact F1 / cuts per gold cut,
with the count chosen by the method. The last rows give the paired change from the default, with 95%
intervals.

The answers in `llm_answers.json` are model-labelled: a large language model answered the product's
prompts once, with no sight of the gold. Neighbouring windows of one text went to separate instances
of it. It may have met these public texts in its training, and a smaller model will do worse. The
default learned from other Wikipedia articles and talks.
"""


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        prompt = "\n\n".join(f"=== {m['role']} ===\n{m['content']}" for m in messages) + "\n"
        key, answers = hashlib.sha256(prompt.encode()).hexdigest()[:16], self.server.answers
        if key not in answers and (PROMPTS / f"{key}.answer").exists():
            answers[key] = (PROMPTS / f"{key}.answer").read_text("utf-8").strip()
        if key not in answers:
            (PROMPTS / f"{key}.txt").write_text(prompt, "utf-8")
        self.server.asked.append((key, messages[-1]["content"].partition("</text>")[0]))
        message = {"role": "assistant", "content": answers.get(key, "")}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": message}]}).encode())

    def log_message(self, *_):
        pass


def scores(document, found):
    near, exact = (
        topicseg.evaluate(reference=document.gold.lengths, predicted=found, tolerance=tolerance)
        for tolerance in (2, 0)
    )
    return [100 * near.pk, 100 * near.f1, 100 * exact.f1, len(found) - 1, len(document.gold.cuts)]


def cell(rows):
    pk, f1, exact, cuts, gold = np.mean(rows, axis=0)
    return f"{pk:.1f} / {f1:.1f} / {exact:.1f} / {cuts / gold:.2f}"


def change(rows, default, column):
    mean, low, high, _ = Statistic.mean_of((rows - default)[:, column]).estimate()
    return f"{mean:+.1f} [{low:+.1f}, {high:+.1f}]"


def commit_cuts(method, corpora, cut):
    """Store the English documents' cuts, so that the study can score every method on the same."""
    entries, origins = shipped_config().corpora, {}
    for name in (name for name in corpora if corpora[name].language == "en"):
        found = (cut.get((name, document.name)) for document in corpora[name].test)
        runs = [[Run(one and [part.first_unit for part in one][1:])] for one in found]
        Predictions(runs).save(folder_of(method) / f"{name}.json.gz")
        origins[name] = {"reading": reading_of(entries[name]), "digest": corpora[name].digest}
    made_from = json.dumps({"version": 1, "corpora": origins}, indent=1)
    (folder_of(method) / MADE_FROM).write_text(made_from + "\n", "utf-8")


def main(server):
    corpora = {name: corpus(name) for name in DOCUMENTS}
    chosen = [
        (name, document)
        for name, count in DOCUMENTS.items()
        for document in in_stable_order(d for d in corpora[name].test if d.gold.cuts)[:count]
    ]
    writer = {"writer": f"http://127.0.0.1:{server.server_port}/v1", "writer_model": "stand-in"}
    runs = {"No cut": {"method": "no_boundary"}, "topicseg": {}}
    runs |= {row: {"method": "llm", "writer_context": n, **writer} for row, n in CONTEXTS.items()}
    cut, found, sent = {}, {}, {}
    for row, options in runs.items():
        before = len(server.asked)
        cut[row] = {
            (name, d.name): topicseg.segment(d.units, language=corpora[name].language, **options)
            for name, d in chosen
        }
        found[row] = np.array([scores(d, cut[row][name, d.name]) for name, d in chosen])
        sent[row] = [len(text) for _, text in server.asked[before:]]
    used = {key: server.answers.get(key) for key, _ in sorted(server.asked)}
    if None in used.values():
        sys.exit(f"Some prompts have no stored answer. They are in {PROMPTS}.")
    ANSWERS.write_text(json.dumps(used, ensure_ascii=False, indent=0) + "\n", "utf-8")
    for row, method in IN_THE_STUDY.items():
        commit_cuts(method, corpora, cut[row])

    names, once = np.array([name for name, _ in chosen]), sum(sent[next(iter(CONTEXTS))])
    rows = [
        [f"{n} ({k})", *(cell(x[names == n]) for x in found.values())] for n, k in DOCUMENTS.items()
    ]
    rows.append(["All documents", *map(cell, found.values())])
    rows.append(["Requests", "", "", *(str(len(sent[row])) for row in CONTEXTS)])
    rows.append(
        ["Times that the text is sent", "", "", *(f"{sum(sent[r]) / once:.2f}" for r in CONTEXTS)]
    )
    for column, score in enumerate(("Pk", "F1")):
        changes = (change(found[row], found["topicseg"], column) for row in CONTEXTS)
        rows.append([f"Change in {score}", "", "", *changes])
    write_page("llm.md", "A language model as the segmenter", METHOD, ["Corpus", *runs], rows)


if __name__ == "__main__":
    os.environ["TOPICSEG_CACHE"] = "off"
    warnings.simplefilter("ignore")  # a missing answer is reported once, at the end
    PROMPTS.mkdir(exist_ok=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as stand_in:
        stand_in.answers = json.loads(ANSWERS.read_bytes()) if ANSWERS.exists() else {}
        stand_in.asked = []
        Thread(target=stand_in.serve_forever, daemon=True).start()
        main(stand_in)
