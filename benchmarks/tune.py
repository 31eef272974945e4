"""Search for the default segmenter's constants, on dev documents alone.

Usage: python benchmarks/tune.py lexical|embedded RESULTS_DATA_FOLDER MINUTES
It starts from the constants in use and prints each better set that it finds. Needs `cma`.
"""

import random
import sys
import time
from dataclasses import asdict
from pathlib import Path

import cma
import numpy as np

from topicseg.corpus import Corpus, Document
from topicseg.features.embeddings import load_encoder
from topicseg.metrics.linear import linear_scores
from topicseg.segmenters.base import Passage
from topicseg.segmenters.cohesion import Cohesion
from topicseg.segmenters.constants import EMBEDDED, LEXICAL, Constants
from topicseg.segmenters.default import Model
from topicseg.text.openers import leans_back
from topicseg.variants.arrange import concatenate

ENGLISH = ("choi_3_11", "wiki50", "clinical", "physics_manual", "physics_asr")
FRENCH = ("fr_guides", "fr_news", "fr_law")
# Each set's measure and weight. Small sets weigh less, because they are easy to overfit.
GOALS = {
    "choi_3_11": ("pk", 1.2),
    "wiki50": ("pk", 0.8),
    "clinical": ("pk", 1),
    "physics_manual": ("pk", 0.3),
    "physics_asr": ("pk", 0.3),
    "fr_guides": ("f1", 0.3),
    "fr_guides_joined": ("f1", 0.35),
    "fr_news_joined": ("f1", 0.3),
    "fr_law_joined": ("f1", 0.3),
    "one_topic": ("pk", 0.3),
    "short": ("pk", 0.4),
}
ADDED = {"urn_growth": 0.8, "echo": 0.5, "tempering": 0.5, "size_tempering": 0.4, "caution": 0.5}
ADDED |= {"dilution": 0.3, "penalty": 3, "length_penalty": 2, "drift_penalty": 3}


def dev_sets(folder, embedded):
    names = ENGLISH if embedded else ENGLISH + FRENCH
    corpora = {name: Corpus.load(folder / f"{name}.json.gz") for name in names}
    sets = {name: [(d, c.language) for d in c.dev[:46]] for name, c in corpora.items()}
    sets["choi_3_11"] = sets["choi_3_11"][::2]
    rng = random.Random(0)
    pools = [[s for d in corpora[n].dev for s in d.sections if len(s) >= 6] for n in ENGLISH[:2]]
    alone = [Document.of_sections("one", [rng.choice(pool)]) for pool in pools * 20]
    mixes = ([s[:7] for s in rng.sample(pools[0], rng.choice([2, 3]))] for _ in range(40))
    sets["one_topic"] = [(document, "en") for document in alone]
    sets["short"] = [(Document.of_sections("mix", mix), "en") for mix in mixes]
    if not embedded:
        sets["one_topic"] += [(d, "fr") for d in corpora["fr_news"].dev[:40] if len(d.units) > 5]
        for name, documents in zip(FRENCH, (20, 100, 70), strict=True):
            sets[f"{name}_joined"] = [(concatenate(corpora[name].dev[:documents], name), "fr")]
        sets["fr_guides"] = sets["fr_guides"][14:]
    return {name: texts for name, texts in sets.items() if name in GOALS}


def prepare(document, language, embedded):
    vectors = load_encoder("english")(document.units) if embedded else None
    cohesion = Cohesion(Passage(document.units, language).counts.matrix, vectors)
    return document.gold, cohesion, np.array(leans_back(document.units, language))


def errors(sets, constants):
    result = {}
    for name, cases in sets.items():
        measure, values = GOALS[name][0], []
        for gold, cohesion, leaning in cases:
            model = Model(cohesion, leaning, np.zeros(gold.size), constants)
            split = model.free(model.mean_length(), 0)[0]
            values.append(linear_scores(reference=gold, predicted=split)[measure])
        result[name] = 100 * (np.mean(values) if measure == "pk" else 1 - np.mean(values))
    return result


def main(variant, folder, minutes):
    embedded = variant == "embedded"
    texts = dev_sets(Path(folder), embedded)
    sets = {name: [prepare(*text, embedded) for text in texts[name]] for name in texts}
    start = asdict(EMBEDDED if embedded else LEXICAL)
    search = cma.CMAEvolutionStrategy([0] * len(start), 0.25, {"seed": 1, "verbose": -9})

    def constants(steps):
        moved = zip(start.items(), map(float, steps), strict=True)
        values = {k: v + x * ADDED[k] if k in ADDED else v * np.exp(x) for (k, v), x in moved}
        return Constants(**{key: float(f"{value:.2g}") for key, value in values.items()})

    def loss(steps):
        weighted = sum(GOALS[name][1] * e for name, e in errors(sets, constants(steps)).items())
        return weighted + 0.3 * np.square(steps).sum()

    deadline = time.monotonic() + 60 * float(minutes)
    while time.monotonic() < deadline:
        trials = search.ask()
        search.tell(trials, [loss(steps) for steps in trials])
        if search.countiter % 4 == 1:
            best = constants(search.mean)
            shown = {name: round(float(e), 1) for name, e in errors(sets, best).items()}
            print(search.countevals, best, shown, sep="\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
