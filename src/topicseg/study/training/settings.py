"""Fitting the default segmenter's settings on dev documents, and on texts made from them."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from topicseg.features.embeddings import Encoder
from topicseg.learning.counting import Case, case_of, fit_counting
from topicseg.learning.examples import Example
from topicseg.learning.placement import fit_placement
from topicseg.segmenters._search.analysis import Passage
from topicseg.segmenters.default.evidence import Evidence
from topicseg.segmenters.default.profile import Profile
from topicseg.segmenters.default.weights import Counting, Placement, Reading, Settings, Weights
from topicseg.study.corpus import Document
from topicseg.study.training import texts
from topicseg.study.variants.arrange import concatenate, up_to_words

_STEPS, _RATE, _PLACEMENT_PULL = 300, 0.03, 0.002
_MOST_DOCUMENTS, _MADE_TEXTS, _JOINED_WORDS = 46, 40, 30_000
_RESHAPED = 3  # documents of each set
_CUES = ("term_dip", "style_dip", "chain_ends", "restated_terms", "leaning", "long_closing")
_TRAITS = ("unity", "ease", "disorder", "size", "shortness", "wordiness", "sameness")
# So that each count sees every corpus: the last of these readings that can read it.
_COUNTED_ON: dict[Reading, tuple[Reading, ...]] = {
    "english": ("any_language", "english"),
    "any_language": ("any_language", "english"),
    "embeddings": ("any_language", "embeddings"),
    "unlearned": ("unlearned",),
}


def start_of_placement(reading: Reading) -> Placement:
    """Every weight starts at 0, or at a plain guess of its sign and size."""
    bands = {"likeness": 0.5, "terms": 0.5, "style": 0.5}
    cues = dict.fromkeys(_CUES, 0.0) | (
        {"term_dip": 0.5} if reading == "unlearned" else {"learned": 0.5}
    )
    if reading == "embeddings":
        bands["vectors"], cues["vector_dip"], cues["restated_sense"] = 2, 0.3, 0
    elif reading == "english":
        bands["senses"] = 0.5
    tempering = {"unity": -2.0, "ease": 0.0, "disorder": 0.0}
    return Placement(bands, cues, tempering, {"one": 2.0} | dict.fromkeys(_TRAITS, 0.0), -0.3)


def start_of_counting() -> Counting:
    """Segments grow with the square root of the text."""
    length = {"one": 0.0, "words": 0.5, "speech": 0.0, "unguided_length": 0.0}
    unrelated = dict.fromkeys(
        ("one", "unity", "sharpness", "has_a_break", "size", "unguided_length"), 0.0
    )
    return Counting(
        length, unrelated, dict.fromkeys(("one", "no_order", "brevity", "sameness"), 0.0)
    )


@dataclass(frozen=True)
class DevSet:
    language: str
    documents: Sequence[Document]
    is_clear: bool = False


def with_made_texts(natural: Mapping[str, DevSet], unrelated: Sequence[str]) -> dict[str, DevSet]:
    """`unrelated` names the sets whose documents are each on another subject."""
    rng, found = random.Random(0), dict[str, DevSet]()
    for language in dict.fromkeys(natural[name].language for name in unrelated):
        lenders = [natural[name] for name in unrelated if natural[name].language == language]
        pool, times = [d for lender in lenders for d in lender.documents], range(_MADE_TEXTS)
        made = {
            "excerpts": [texts.mixture(pool, rng, rng.randint(6, 12)) for _ in times],
            "few excerpts": [texts.mixture(pool, rng, rng.randint(2, 4)) for _ in times],
            "sections": [
                texts.mixture(pool, rng, rng.choice([2, 3, 5, 8, 30]), True) for _ in times[:15]
            ],
            "one topic": [texts.one_section(pool, rng) for _ in times],
            "disordered": [texts.disordered(pool, rng) for _ in times],
            "repetitive": [texts.repetitive(pool, rng) for _ in times],
            "faint": [texts.faint(texts.mixture(pool, rng, 10), rng) for _ in times],
        }
        found |= {f"{language} {k}": DevSet(language, made[k], is_clear=True) for k in made}
        joined = [concatenate(up_to_words(x.documents, _JOINED_WORDS), "joined") for x in lenders]
        found[f"{language} joined"] = DevSet(language, joined)
    english = [d for x in natural.values() if x.language == "en" for d in x.documents[:_RESHAPED]]
    found["en paragraphs"] = DevSet("en", [texts.in_paragraphs(d, rng) for d in english])
    kept = {n: replace(x, documents=x.documents[:_MOST_DOCUMENTS]) for n, x in natural.items()}
    return {
        n: x
        for n, x in (kept | found).items()
        if x.is_clear or any(d.gold.cuts for d in x.documents)
    }


def examples_of(
    found: DevSet, reading: Reading, weights: Weights, encode: Encoder | None
) -> list[Example]:
    """None, if the set cannot be read that way."""
    if reading in ("english", "embeddings") and found.language != "en":
        return []
    lexicon = weights.lexicon if reading in ("english", "embeddings") else None
    network = None if reading == "unlearned" else weights.network
    examples = []
    for document in (document for document in found.documents if document.gold.size > 3):
        vectors = encode(document.units) if encode and reading == "embeddings" else None
        profile = Profile.of(Passage(document.units, found.language, vectors), lexicon)
        examples.append(Example(Evidence.of(profile, network), document.gold, found.is_clear))
    return examples


def _fit_reading(
    sets: Mapping[str, DevSet], reading: Reading, weights: Weights, encode: Encoder | None
) -> tuple[Placement, dict[str, list[Case]]]:
    examples = {name: examples_of(found, reading, weights, encode) for name, found in sets.items()}
    examples = {name: found for name, found in examples.items() if found}
    start = start_of_placement(reading)
    placement = fit_placement(
        list(examples.values()), start, steps=_STEPS, rate=_RATE, pull=_PLACEMENT_PULL
    )
    return placement, {
        name: [case_of(e, placement) for e in found] for name, found in examples.items()
    }


def fit_settings(
    sets: Mapping[str, DevSet],
    weights: Weights,
    readings: Sequence[Reading] = get_args(Reading),
    encode: Encoder | None = None,
) -> dict[str, Settings]:
    fits = {reading: _fit_reading(sets, reading, weights, encode) for reading in readings}
    found: dict[str, Settings] = {}
    for reading, (placement, _) in fits.items():
        cases = {name: x for kin in _COUNTED_ON[reading] for name, x in fits[kin][1].items()}
        found[reading] = Settings(placement, fit_counting([*cases.values()], start_of_counting()))
    return found
