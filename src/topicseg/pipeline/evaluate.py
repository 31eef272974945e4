"""Scores a user's segmentations against a reference, and sets the scores out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from topicseg.core.errors import TopicsegError, about, warn
from topicseg.core.options import whole_number
from topicseg.core.results import Evaluation
from topicseg.core.segmentation import Named, Segmentation
from topicseg.io.escaping import one_line
from topicseg.metrics.intervals import Estimate, over_seeds, paired_differences
from topicseg.metrics.linear import linear_scores
from topicseg.metrics.windows import default_window
from topicseg.numeric.arrays import Array
from topicseg.numeric.search import even_split, strongest

# --- Scores a user's segmentation against a reference.

_RANDOM_DRAWS = 20
_NAMED = 5


def _stem(name: str) -> str:
    """Shorten a name for matching: "gold/a.ref" gives "a", and the record "x.jsonl:7" gives "7"."""
    last = name.replace("\\", "/").rpartition("/")[2]
    return last.rpartition(":")[2] if ":" in last else last.rpartition(".")[0] or last


def _keys(documents: Sequence[Named]) -> list[str] | None:
    """Return the shortest form of their names that tells the documents apart."""
    paths = [[*d.name.replace("\\", "/").split("/")[:-1], _stem(d.name)] for d in documents]
    for depth in range(1, max(map(len, paths)) + 1):
        keys = ["/".join(path[-depth:]) for path in paths]
        if all(keys) and len(set(keys)) == len(keys):
            return keys
    return None


def paired(reference: Sequence[Named], predicted: Sequence[Named]) -> list[Segmentation]:
    """Order the predictions like the reference: by name if they share any, else as they come."""
    wanted, given = (_keys(side) if side else None for side in (reference, predicted))
    if wanted and given and set(wanted) & set(given):
        by_name = dict(zip(given, predicted, strict=True))
        for names, others, side in (
            (wanted, by_name, "prediction"),
            (given, set(wanted), "reference"),
        ):
            if missing := [name for name in names if name not in others]:
                raise TopicsegError(f"There is no {side} for {', '.join(missing[:_NAMED])}.")
        return [by_name[name].split for name in wanted]
    if len(reference) != len(predicted) or not reference:
        raise TopicsegError(
            f"The reference has {len(reference)} documents and the prediction has {len(predicted)}."
        )
    if wanted and given and len(wanted) > 1:
        warn("The two sides share no names, so documents pair up in order.")
    return [document.split for document in predicted]


def compare(
    reference: Segmentation, predicted: Segmentation, window: int | None, tolerance: int
) -> Evaluation:
    k = default_window(reference) if window is None else whole_number("window", window)
    tolerance = whole_number("tolerance", tolerance, least=0)

    def mean_scores(*splits: Segmentation) -> dict[str, float]:
        rows = [
            linear_scores(reference=reference, predicted=s, window=k, tolerance=tolerance)
            for s in splits
        ]
        return {metric: float(np.mean([row[metric] for row in rows])) for metric in rows[0]}

    scores, size, count = mean_scores(predicted), reference.size, reference.count
    rng = np.random.default_rng(0)
    baselines = {
        "no_boundary": mean_scores(Segmentation(size)),
        "even": mean_scores(even_split(size, count)),
        "random": mean_scores(
            *(strongest(rng.random(size), count, ()) for _ in range(_RANDOM_DRAWS))
        ),
    }
    return Evaluation(k, tolerance, baselines=baselines, **scores)


# --- The scores that `topicseg evaluate` prints as JSON, and the same as a table.

_COLUMNS = {
    "pk": "Pk",
    "windowdiff": "WindowDiff",
    "boundary_similarity": "Similarity",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
}


def _by_metric(values: Iterable[Any]) -> dict[str, Any]:
    return dict(zip(_COLUMNS, values, strict=True))


def _rows(scores: Iterable[Mapping[str, float]]) -> Array:
    """Return an array of documents × metrics."""
    return np.array([[each[metric] for metric in _COLUMNS] for each in scores])


def _means(rows: Array) -> dict[str, float]:
    return _by_metric(rows.mean(axis=0).tolist())


def scorecard(
    gold: Sequence[Named],
    predicted: Sequence[Named],
    against: Sequence[Named] | None,
    window: int | None,
    tolerance: int,
) -> dict[str, Any]:
    names = [document.name or str(number) for number, document in enumerate(gold, 1)]

    def scored(system: Sequence[Named]) -> tuple[list[Evaluation], float]:
        """Return each document's scores, and the cuts per gold cut."""
        splits, found = paired(gold, system), []
        for name, reference, split in zip(names, gold, splits, strict=True):
            with about(f"document {name}"):
                found.append(compare(reference.split, split, window, tolerance))
        gold_cuts = sum(len(document.split.cuts) for document in gold)
        return found, sum(len(split.cuts) for split in splits) / max(gold_cuts, 1)

    found, ratio = scored(predicted)
    own = _rows(map(vars, found))
    card = {
        "version": 1,
        "documents": len(own),
        "windows": [each.window for each in found],
        "tolerance": tolerance,
        **_means(own),
        "cuts_per_gold_cut": ratio,
        "baselines": {
            name: _means(_rows(each.baselines[name] for each in found))
            for name in found[0].baselines
        },
        "per_document": [
            {"name": name, **_by_metric(row)} for name, row in zip(names, own.tolist(), strict=True)
        ],
    }
    if len(gold) > 1:  # Student's t intervals over documents hold even when there are few
        estimates = map(over_seeds, own.T)
        card["intervals"] = _by_metric([max(e.ci_low, 0), min(e.ci_high, 1)] for e in estimates)
    if against is not None:
        found, card["against_cuts_per_gold_cut"] = scored(against)
        other = _rows(map(vars, found))
        card["against"] = _means(other)
        if len(gold) > 1:
            card["difference"] = _by_metric(e._asdict() for e in paired_differences(own - other))
    return card


def _line(name: str, cells: Iterable[str]) -> str:
    return f"{one_line(name)[-14:]:14}" + "".join(f"{cell:>12}" for cell in cells)


def _scores(name: str, scores: Mapping[str, float]) -> str:
    return _line(name, (f"{scores[metric]:.2%}" for metric in _COLUMNS))


def as_table(card: Mapping[str, Any], per_document: bool) -> str:
    k = " to ".join(map(str, sorted({min(card["windows"]), max(card["windows"])})))
    lines = [
        f"Documents: {card['documents']}. Window k = {k}. Cuts match within "
        f"{card['tolerance']} units.",
        _line("", _COLUMNS.values()),
        _scores("predicted", card),
    ]
    ratios = f"predicted {card['cuts_per_gold_cut']:.2f}"
    if "intervals" in card:
        bounds = (f"{100 * low:.1f}–{100 * high:.1f}" for low, high in card["intervals"].values())
        lines.append(_line("  95% interval", bounds))
    if "against" in card:
        lines.append(_scores("against", card["against"]))
        ratios += f", against {card['against_cuts_per_gold_cut']:.2f}"
    lines += [_scores(name, scores) for name, scores in card["baselines"].items()]
    if "difference" in card:
        found = [Estimate(**each) for each in card["difference"].values()]
        lines += [
            _line("difference", (f"{100 * e.mean:+z.2f}" for e in found)),
            _line("  paired, ±", (f"{100 * (e.ci_high - e.mean):.2f}" for e in found)),
            _line("  they differ", ("no" if e.ci_low <= 0 <= e.ci_high else "yes" for e in found)),
        ]
    if per_document:
        lines += ["", *(_scores(each["name"], each) for each in card["per_document"]), ""]
    lines += [
        f"Cuts per gold cut: {ratios}.",
        "Lower is better for Pk and WindowDiff. even and random know the number of segments.",
    ]
    return "\n".join(lines) + "\n"
