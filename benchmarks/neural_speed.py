"""Race the neural segmenter's reading against the plain model, and score what each saving costs."""

import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np
import torch
from inputs import RESULTS, corpus, write_page
from sklearn.metrics import average_precision_score
from transformers import AutoModel

from topicseg.features.language_model import MODEL, REVISION, Reader, Reading, load_reader
from topicseg.metrics.intervals import Statistic
from topicseg.segmenters import default
from topicseg.segmenters.base import Passage
from topicseg.segmenters.default.weights import shipped
from topicseg.segmenters.neural import shipped_probe, with_probe
from topicseg.training.holdout.scoring import Outcome
from topicseg.training.neural.states import cached_states
from topicseg.training.neural.train import ReadText, first_words, fit_probes, probe_texts
from topicseg.training.samples import load_corpora

WINDOW, REPEATED = 640, 96  # tokens, for the plain model
DEPTHS, SMALL_WORDS = Reading(layers=(12, 16, 20)), 40_000
SMALL_CORPORA = ("wikipedia_training", "talks_training", "optech", "ethereum", "tiage", "ami")
HOUR = 9000  # words of speech
PEAK = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
PEAK_IN_A_MEGABYTE = 2 ** (20 if sys.platform == "darwin" else 10)


class PlainReader(Reader):
    """The float32 model in transformers, at the same depth, in windows that overlap."""

    def _states(self, tokens):
        ids, start = [0, *tokens], 1
        while start < len(ids):
            first = max(start - REPEATED, 1)
            window = torch.tensor([[0, *ids[first : first + WINDOW]]])
            with torch.inference_mode():
                states = self.session(window).last_hidden_state[0, 1 + start - first :]
            yield from torch.nn.functional.normalize(states)[:, None].numpy()
            start = first + WINDOW


def plain_reader():
    model = AutoModel.from_pretrained(MODEL, revision=REVISION, dtype=torch.float32)
    model.layers, model.norm = model.layers[: max(Reading().layers)], torch.nn.Identity()
    ours = load_reader(Reading())
    return PlainReader(model, ours.tokens_of, ours.frequencies, Reading(unit_tokens=96))


def timed_states(reader, documents):
    began = time.process_time()
    states = [np.array(list(reader.pooled(document.units))) for document in documents]
    return states, sum(d.words for d in documents) / (time.process_time() - began)


def scores(probe, documents, states):
    """Return each document's outcome, and the average precision of the odds alone."""
    odds, outcomes = [probe.log_odds(found) for found in states], []
    for document, own in zip(documents, odds, strict=True):
        model = with_probe(default.model_of(Passage(document.units), shipped()), probe, own)
        outcomes.append(Outcome.of("", document, "", model.at(model.granularity).split))
    is_cut = [np.isin(np.arange(1, d.gold.size), d.gold.cuts) for d in documents]
    gaps = np.concatenate([own[1:] for own in odds])
    return outcomes, 100 * average_precision_score(np.concatenate(is_cut), gaps)


def row(name, speed, plain_speed, found, against):
    (outcomes, precision), metrics = found, ("pk", "f1", "exact_f1")
    means = (np.mean([getattr(outcome, m) for outcome in outcomes]) for m in metrics)
    changes = np.array([a.f1 - b.f1 for a, b in zip(outcomes, against[0], strict=True)])
    mean, low, high, _ = Statistic.mean_of(changes).estimate()
    change = "" if found is against else f"{mean:+.1f} [{low:+.1f}, {high:+.1f}]"
    cells = " / ".join(f"{value:.1f}" for value in means)
    return [name, f"{speed:,.0f}", f"{speed / plain_speed:.2f}", cells, change, f"{precision:.1f}"]


def small_probes():
    """Fit one probe for each depth, on the same small sample."""
    paths = [
        [RESULTS / f"data/{n}.json.gz" for n in g] for g in (SMALL_CORPORA, ("wiki50", "talks"))
    ]
    read = {}
    for name, found in load_corpora(*paths).items():
        texts = [d for d in probe_texts(found) if d.tags["shape"] != "mixture"]
        folder, sample = RESULTS / "neural/states", first_words(texts, SMALL_WORDS)
        read[name] = [(d, cached_states(folder, DEPTHS, d.units)) for d in sample]
    ships = shipped_probe()
    for i in range(len(DEPTHS.layers)):
        corpora = {name: [ReadText(d, s[:, i]) for d, s in read[name]] for name in read}
        (probe,) = fit_probes(corpora, [ships.provenance["penalty"]])
        yield replace(probe, weight=ships.weight, cue_share=ships.cue_share)


def cold_start(hours):
    """Return the seconds and the megabytes that cutting this much speech takes, on every core."""
    words = " ".join(unit for d in corpus("talks").documents for unit in d.units).split()
    environment = {name: x for name, x in os.environ.items() if name != "OMP_NUM_THREADS"}
    with TemporaryDirectory() as folder:
        (path := Path(folder, "talk.txt")).write_text(" ".join(words[: hours * HOUR]), "utf-8")
        cut = f"topicseg.segment(pathlib.Path({str(path)!r}), method='neural')"
        began = time.perf_counter()
        command = [sys.executable, "-c", f"import pathlib, topicseg; {cut}; {PEAK}"]
        peak = float(subprocess.check_output(command, env=environment)) / PEAK_IN_A_MEGABYTE
    return time.perf_counter() - began, peak


def main():
    load_reader(Reading())  # so that no download is timed
    (seconds, memory), (_, memory_for_four) = cold_start(1), cold_start(4)
    documents = [d for d in corpus("wiki50").documents if d.gold.cuts and d.gold.size > 3]
    readers = {
        "Plain: float32 in transformers, windows of 640 tokens, units of up to 96": plain_reader(),
        "Ours, in float32": load_reader(Reading(quantised=False)),
        "Ours, with a context of 512 tokens": load_reader(Reading(context=512)),
        "Ours: 8 bits, a context of 192 tokens, units of up to 48": load_reader(Reading()),
    }
    found, speeds = {}, {}
    for name, reader in readers.items():
        states, speeds[name] = timed_states(reader, documents)
        found[name] = scores(shipped_probe(), documents, [each[:, 0] for each in states])
    plain = next(iter(readers))
    rows = [row(name, speeds[name], speeds[plain], found[name], found[plain]) for name in readers]
    states, _ = timed_states(load_reader(DEPTHS), documents)
    by_depth = {
        depth: scores(probe, documents, [each[:, i] for each in states])
        for i, (depth, probe) in enumerate(zip(DEPTHS.layers, small_probes(), strict=True))
    }
    for depth, own in by_depth.items():
        _, speed = timed_states(load_reader(Reading(layers=(depth,))), documents[:6])
        name = f"Ours at {depth} layers, with a small probe"
        rows.append(row(name, speed, speeds[plain], own, by_depth[max(Reading().layers)]))
    method = (
        f"Written by `make neural-speed`. An hour of speech ({HOUR:,} words) is cut in "
        f"{seconds:.1f} seconds from a cold start on {os.cpu_count()} cores, in {memory:.0f} MB. "
        f"Four hours take {memory_for_four:.0f} MB.\n\nThe table is on Wiki-50, with one thread "
        "and the count chosen. The first four rows have 16 layers and the shipped probe, which "
        "learned from our own reading, and their change is from the plain model. The last three "
        f"each have a probe of their own, from {SMALL_WORDS:,} words of each of "
        f"{len(SMALL_CORPORA)} corpora, and their change is from 16 layers. Intervals are 95%, "
        "paired by document. Average precision is that of the probe's odds alone, at the exact "
        "gap.\n"
    )
    header = ["Reading", "Words a CPU second", "× plain", "Pk / F1 / exact F1", "Change in F1"]
    write_page(
        "neural_speed.md",
        "The neural segmenter's speed",
        method,
        [*header, "Average precision"],
        rows,
    )


if __name__ == "__main__":
    main()
