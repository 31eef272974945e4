"""The texts on which the default segmenter's constants are set. None is outside dev."""

import random
from pathlib import Path

from inputs import BENCHMARKS, corpus

from topicseg.study.corpora import markdown, python_docs
from topicseg.study.corpus import Document

FRENCH = ("fr_guides", "fr_rn", "fr_ca", "fr_ra")


def _joined(documents):
    return Document.of_sections("joined", [s for document in documents for s in document.sections])


def dev_sets(french):
    """The dev documents, and shorter and longer texts made from them."""
    sets = {name: corpus(name).dev for name in (*BENCHMARKS, "choi_3_5", *FRENCH * french)}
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
    sets["wiki_joined"] = [_joined(sets["wiki50"])]
    sets["choi_joined"] = [_joined(sets["choi_3_11"][i : i + 8]) for i in (0, 8, 16)]
    ordered = [*sets["wiki50"], *sets["clinical"][:10], *sets["python_docs"][:10]]
    sets["shuffled"] = [
        Document.of_sections("one", [rng.sample(d.units, min(len(d.units), 120))]) for d in ordered
    ]
    return sets
