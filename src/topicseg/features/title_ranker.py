"""Ranks a segment's noun phrases as its title. It is trained on real headings."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, pairwise
from math import log, log1p
from pathlib import Path
from typing import NamedTuple

import numpy as np

from topicseg.core.segmentation import Segmentation
from topicseg.io.storage import PathLike, load_arrays, save_arrays
from topicseg.numeric.arrays import Array, prefix_sums
from topicseg.text.phrases import Phrase, PhraseReader

# --- The ranker's learned weights.

_BLOCK_ROWS = 50_000


class Network(NamedTuple):
    """A network with one hidden layer, whose output lies between 0 and 1."""

    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array

    def __call__(self, rows: Array) -> Array:
        blocks = np.array_split(rows, len(rows) // _BLOCK_ROWS + 1)
        odds = [(block @ self.hidden + self.hidden_bias).clip(0) @ self.output for block in blocks]
        return 0.5 + 0.5 * np.tanh((np.concatenate(odds) + self.output_bias) / 2)


@dataclass(frozen=True)
class TargetEncoding:
    """The mean outcome of each key in training, such as how often a term was in its heading."""

    keys: list[str]
    values: Array  # a row for each key, and a last one for any other

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.keys)}

    def of(self, keys: Sequence[str]) -> Array:
        return self.values[[self._rows.get(key, -1) for key in keys]].astype(np.float32)


@dataclass(frozen=True)
class Ranker:
    terms: TargetEncoding
    words_before: TargetEncoding  # such as "about", which tends to stand before a topic
    term_network: Network
    phrase_network: Network

    def save(self, path: PathLike) -> None:
        arrays = {"terms": self.terms.values, "words_before": self.words_before.values}
        for name, network in (("term", self.term_network), ("phrase", self.phrase_network)):
            arrays |= {f"{name}_{part}": x for part, x in network._asdict().items()}
        keys = {
            "terms": " ".join(self.terms.keys),
            "words_before": " ".join(self.words_before.keys),
        }
        save_arrays(path, "title_ranker", keys, arrays)

    @classmethod
    def load(cls, path: PathLike) -> "Ranker":
        keys, arrays = load_arrays(path, "title_ranker")

        def encoding(name: str) -> TargetEncoding:
            return TargetEncoding(keys[name].split(), arrays[name])

        def network(name: str) -> Network:
            return Network(*(arrays[f"{name}_{part}"] for part in Network._fields))

        return cls(encoding("terms"), encoding("words_before"), network("term"), network("phrase"))


@cache
def shipped_ranker() -> Ranker:
    return Ranker.load(Path(__file__).with_name("ranker.npz"))


# --- Computes the features of each term of each segment, such as where it first occurs.

_KEPT_TERMS = 30
_FIRST_UNITS = 3


@dataclass(frozen=True)
class TermTable:
    """A table of features with one row for each term of each segment."""

    vocabulary: list[str]
    segments: Array
    terms: Array  # as places in the vocabulary
    usage: Array  # rows × features

    @classmethod
    def of(cls, units: Sequence[Sequence[str]], split: Segmentation) -> "TermTable":
        """Build the table. `units` holds the distinct terms of each unit, in order."""
        numbers = {term: n for n, term in enumerate(dict.fromkeys(chain(*units)))}
        lengths, width = np.array(list(map(len, units)), int), max(len(numbers), 1)
        starts, unit = prefix_sums(lengths), np.repeat(np.arange(len(units)), lengths)
        term = np.fromiter(map(numbers.__getitem__, chain(*units)), int, len(unit))
        pairs, first, row, uses = np.unique(
            split.labels[unit] * width + term, True, return_inverse=True, return_counts=True
        )
        segments, terms = np.divmod(pairs, width)
        sizes, opens = np.array(split.lengths), np.array([0, *split.cuts])
        delay = unit - opens[split.labels[unit]]  # units since the segment began
        rates = uses / sizes[segments]

        def rate_in(neighbour: int) -> Array:
            found = np.searchsorted(pairs, pairs + neighbour * width).clip(max=len(pairs) - 1)
            return rates[found] * (pairs[found] == pairs + neighbour * width)

        # The shipped network has learned these columns in this order.
        columns = {
            "log uses": np.log(uses),
            "log units of the segment": np.log(sizes[segments]),
            "uses a unit": rates,
            "uses a unit in the segment before": rate_in(-1),
            "uses a unit in the segment after": rate_in(1),
            "share of all its uses": uses / np.bincount(term)[terms],
            "share of the segments that hold it": np.bincount(terms)[terms] / split.count,
            "log share of the text that the segment is": np.log(sizes[segments] / split.size),
            "log units before its first use": np.log1p(delay[first]),
            "log terms before its first use": np.log1p(first - starts[opens[segments]]),
            "log terms from there to the unit's end": np.log(starts[unit[first] + 1] - first),
            "log terms of that unit": np.log(lengths[unit[first]]),
            "uses in the first units": np.bincount(row, delay < _FIRST_UNITS),
            "mean place in the segment": np.bincount(row, delay) / uses / sizes[segments],
            "is new to the text": first == np.unique(term, return_index=True)[1][terms],
            "is in the first segment": segments == 0,
            "log terms a unit, few in speech": np.full(len(pairs), np.log1p(lengths.mean())),
            "log segments": np.full(len(pairs), np.log(split.count)),
        }
        usage = np.column_stack([column.astype(np.float32) for column in columns.values()])
        return cls(list(numbers), segments, terms, usage)

    def features(self, encoding: TargetEncoding) -> Array:
        return np.hstack([self.usage, encoding.of(self.vocabulary)[self.terms]])

    def likeliest(
        self, probabilities: Array, count: int, most: int | None = _KEPT_TERMS
    ) -> Iterator[dict[str, float]]:
        """Yield each segment's likeliest terms with their probabilities, the likeliest first."""
        for first, stop in pairwise(np.searchsorted(self.segments, np.arange(count + 1))):
            best = first + np.argsort(-probabilities[first:stop], kind="stable")[:most]
            terms = map(self.vocabulary.__getitem__, self.terms[best])
            yield dict(zip(terms, probabilities[best].tolist(), strict=True))


# --- Collects the noun phrases that could be a title, and computes their features.

_LEADING_TERMS = 8
_OPENING_UNITS, _SAMPLED_UNITS = 6, 20


@dataclass(frozen=True)
class Candidate:
    uses: list[Phrase]

    @property
    def terms(self) -> tuple[str, ...]:
        return self.uses[0].terms

    @property
    def spelling(self) -> str:
        """Return the commonest spelling. A sentence's first word hides its case, so is skipped."""
        inner = [use.text for use in self.uses if use.tokens_before]
        return Counter(inner or [use.text for use in self.uses]).most_common(1)[0][0]


def candidates(
    reader: PhraseReader, units: Sequence[str], leading: Collection[str]
) -> list[Candidate]:
    found = defaultdict(list)
    for phrase in reader.phrases(units, leading):
        found[phrase.terms].append(phrase)
    return list(map(Candidate, found.values()))


def segment_candidates(
    reader: PhraseReader,
    units: Sequence[str],
    terms: Sequence[Sequence[str]],
    probabilities: dict[str, float],
) -> list[Candidate]:
    """Collect phrases from the first units, and from some others with the likeliest terms."""
    leading = set(list(probabilities)[:_LEADING_TERMS])
    later = [i for i in range(_OPENING_UNITS, len(units)) if not leading.isdisjoint(terms[i])]
    sample = [units[i] for i in later[:: len(later) // _SAMPLED_UNITS + 1]]
    found = candidates(reader, [*units[:_OPENING_UNITS], *sample], leading)
    # Said once, "the server up" is likelier the end of "get the server up" than a noun.
    return [c for c in found if len(c.uses) > 1 or not c.uses[0].has_particle]


def _row(
    candidate: Candidate, probabilities: dict[str, float], uses_of: Counter[str]
) -> list[float]:
    uses, first = candidate.uses, candidate.uses[0]
    own = [probabilities.get(term, 0) for term in dict.fromkeys(candidate.terms)]
    heading = 1 + sum(probabilities.values())  # about how many terms it has
    capitalised = sum(use.text[0].isupper() and use.tokens_before > 0 for use in uses)
    # The shipped network has learned these columns in this order.
    columns = {
        "sum of its terms' probabilities": sum(own),
        "highest of them": max(own),
        "lowest of them": min(own),
        "that of its first term": own[0],
        "that of its last term": own[-1],
        "terms": len(own),
        "expected F1 against the heading": 2 * sum(own) / (len(own) + heading),
        "highest probability in the segment": max(probabilities.values()),
        "log uses": log(len(uses)),
        "share of its commonest term's uses": len(uses) / max(uses_of[t] for t in candidate.terms),
        "share of uses as a whole phrase": sum(use.is_whole for use in uses) / len(uses),
        "share of uses capitalised within a sentence": capitalised / len(uses),
        "log units before its first use": log1p(first.unit),
        "log tokens before that use": log1p(first.tokens_before),
        "log tokens after it": log1p(first.tokens_after),
        "that use is a whole phrase": first.is_whole,
        "that use links two phrases": first.is_linked,
    }
    return list(columns.values())


def features(
    found: Sequence[Candidate], probabilities: dict[str, float], words_before: TargetEncoding
) -> Array:
    uses_of = Counter(
        term for c in found if len(c.terms) == 1 for term in c.terms * len(c.uses)
    ) | Counter(term for c in found for term in c.terms)
    rows = np.array([_row(candidate, probabilities, uses_of) for candidate in found], np.float32)
    return np.hstack([rows, words_before.of([c.uses[0].word_before for c in found])])
