"""The scores that `topicseg evaluate` prints as JSON, and the same as a table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from topicseg.arrays import Array
from topicseg.errors import about
from topicseg.io.escaping import one_line
from topicseg.metrics.intervals import Estimate, over_seeds, paired_differences
from topicseg.pipeline.evaluate import Named, compare, paired
from topicseg.results import Evaluation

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
