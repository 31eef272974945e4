"""Search for the default segmenter's constants, on dev documents alone, after `make study`.

Usage: python benchmarks/tune.py lexical|embedded MINUTES
It prints the dev errors of the constants in use, then of each set that the search moves to.
"""

import random
import sys
import time
from dataclasses import asdict
from pathlib import Path

import cma
import numpy as np
from inputs import BENCHMARKS, corpus, encoder

from topicseg.corpora import markdown, python_docs
from topicseg.corpus import Document
from topicseg.metrics.linear import linear_scores
from topicseg.segmenters.base import Passage
from topicseg.segmenters.cohesion import Cohesion
from topicseg.segmenters.constants import EMBEDDED, LEXICAL, Constants
from topicseg.segmenters.default import Model
from topicseg.text.openers import leans_back

# The weight of each set's error. Small sets weigh less, because they are easy to overfit.
PK = {"choi_3_11": 1.5, "choi_3_5": 0.3, "wiki50": 0.9, "clinical": 0.7, "python_docs": 0.3}
PK |= {"physics_manual": 0.25, "physics_asr": 0.25, "one_topic": 0.3, "short": 0.3, "plain": 0.5}
PK_WITH_COUNT = dict(zip(BENCHMARKS, (0.8, 0.3, 0.4, 0.1, 0.1), strict=True))
F1 = {"fr_guides": 0.6, "fr_rn": 0.5, "fr_ca": 0.35, "fr_ra": 0.3}
# These move by steps of this size; the other constants move by factors.
STEPS = {"urn_growth": 0.8, "dilution": 0.3, "caution": 0.4, "penalty": 3, "short_penalty": 3}
STEPS |= {"drift_tempering": 0.5, "size_tempering": 0.4, "typical_tempering": 0.6}
STEPS |= {"length_penalty": 2, "drift_penalty": 3, "unity_penalty": 5, "unity_tempering": 1.5}
STEPS |= {"small_urn_growth": 0.6}


def dev_sets(embedded):
    sets = {name: corpus(name).dev for name in (*BENCHMARKS, "choi_3_5", *([] if embedded else F1))}
    rng = random.Random(0)
    pools = [[s for d in sets[n] for s in d.sections if 6 <= len(s) <= 25] for n in BENCHMARKS[:2]]
    mixes = ([s[:7] for s in rng.sample(pools[0], rng.choice([2, 3]))] for _ in range(40))
    sets["short"] = [Document.of_sections("mix", mix) for mix in mixes]
    sets["one_topic"] = [Document.of_sections("one", [rng.choice(pool)]) for pool in pools * 20]
    sets["python_docs"] = list(python_docs.read({}))
    plain = markdown.sections(Path(__file__).with_name("plain_texts.md").read_text())
    draws = (rng.sample(plain, rng.choice([1, 2, 3, 4])) for _ in range(40))
    sets["plain"] = [
        Document.of_sections("mix", [s[: rng.randint(6, 12)] for s in d]) for d in draws
    ]
    encode = encoder() if embedded else lambda _: None

    def prepared(document, language):
        cohesion = Cohesion.of(Passage(document.units, language, encode(document.units)))
        return document.gold, cohesion, np.array(leans_back(document.units, language))

    return {name: [prepared(d, "fr" if name in F1 else "en") for d in sets[name]] for name in sets}


def errors(sets, constants):
    """Each goal's weight and its error in percent. Very short documents count for less."""
    found = {}
    for name, cases in sets.items():
        rows = []
        for gold, cohesion, leaning in cases:
            model = Model(cohesion, leaning, np.zeros(gold.size), constants)
            splits = [model.free(model.mean_length(), 0)[0]]
            splits += [model.with_count(gold.count)] if name in PK_WITH_COUNT else []
            scores = (linear_scores(reference=gold, predicted=split) for split in splits)
            rows.append([1 - score["f1"] if name in F1 else score["pk"] for score in scores])
        means = 100 * np.average(rows, axis=0, weights=[min(case[0].size, 40) for case in cases])
        found[name] = (PK | F1)[name], means[0]
        if name in PK_WITH_COUNT:
            found[f"{name}_k"] = PK_WITH_COUNT[name], means[1]
    return found


def main(variant, minutes):
    sets = dev_sets(variant == "embedded")
    start = asdict(EMBEDDED if variant == "embedded" else LEXICAL)
    search = cma.CMAEvolutionStrategy([0] * len(start), 0.2, {"seed": 1, "verbose": -9})

    def constants(steps):
        moved = zip(start.items(), map(float, steps), strict=True)
        values = {k: v + x * STEPS[k] if k in STEPS else v * np.exp(x) for (k, v), x in moved}
        return Constants(**{key: float(f"{value:.2g}") for key, value in values.items()})

    def loss(steps):
        weighted = sum(weight * error for weight, error in errors(sets, constants(steps)).values())
        return weighted + 0.25 * np.square(steps).sum()

    deadline = time.monotonic() + 60 * float(minutes)
    while True:
        best = constants(search.mean)
        shown = {name: round(float(error), 1) for name, (_, error) in errors(sets, best).items()}
        print(best, shown, sep="\n", flush=True)
        if time.monotonic() >= deadline:
            return
        trials = search.ask()
        search.tell(trials, [loss(steps) for steps in trials])


if __name__ == "__main__":
    main(*sys.argv[1:])
