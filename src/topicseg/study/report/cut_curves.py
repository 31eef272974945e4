"""The precision–recall curves of segmenters, as each one's threshold moves."""

from collections.abc import Callable, Sequence

import pandas as pd

from topicseg.study.report.curves import (
    MEASURES,
    Curve,
    main_curves_of,
    main_figure,
    points_of,
    small_multiples,
)
from topicseg.study.report.names import stand_ins
from topicseg.study.report.style import Picture
from topicseg.study.rows import OWN_METHOD, Row, Variant
from topicseg.study.score.counts import Pooled
from topicseg.study.score.effects import Score
from topicseg.study.score.results import Results

_PAPERS_OWN = ("c99_lsa_unrepaired", "transeg")
_FEWEST_CUTS = 5  # the precision of fewer is luck


def rising_branch(curve: pd.DataFrame) -> pd.Series:
    """Return from the strictest threshold down, the points at which recall reaches a new height."""
    recall = curve.sort_values("threshold", ascending=False)["recall"]
    return (recall > recall.cummax().shift(fill_value=-1)).sort_index()


def _curve(results: Results, dataset: str, row: Row, with_first: bool) -> Curve:
    points = pd.DataFrame(
        p for p in results.metadata(dataset)["curves"] if p["method"] == row.method
    )
    if len(points):
        is_placed = points["cuts"] >= _FEWEST_CUTS
        points = points.assign(drawn=rising_branch(points) & is_placed).sort_values("recall")
    # A baseline that is tuned for Pk makes almost no cut, which is no use to look at.
    variant = Variant.OWN if row.variant == Variant.OWN else Variant.TUNED_F1
    recall, precision = (
        results.estimate(Score(dataset, row.method, variant, Pooled(m, with_first=with_first))).mean
        for m in MEASURES
    )
    known = [results.published.scores(dataset, f"{m}_with_first").get(row.method) for m in MEASURES]
    is_published = with_first and row.method in _PAPERS_OWN and known[0] and known[1]
    published = (known[0] or 0, known[1] or 0) if is_published else None
    return Curve(dataset, row.method, points, (recall, precision), published)


def _curves(results: Results, with_first: bool) -> list[Curve]:
    return [
        _curve(results, dataset, row, with_first)
        for dataset in results.datasets
        for row in results.rows(dataset)
        if row.name.removesuffix(OWN_METHOD) == row.method
        and row.method != "no_boundary"
        and results.is_drawn(row.method)
    ]


def _caption(results: Results, with_first: bool) -> str:
    return (
        "Cuts match within 2 sentences and are pooled over documents. "
        + "The first sentence counts as a correct cut, as in the paper. " * with_first
        + "A filled marker is the method's own threshold or, where it has none, the one tuned for "
        "F1. A curve ends where recall stops rising, and leaves out points with under "
        f"{_FEWEST_CUTS} cuts. {stand_ins(results.setup, *results.datasets)}"
    )


def main_curves(
    results: Results, preferred: Callable[[str], Sequence[str]], about: str, *, with_first: bool
) -> Picture:
    """Draw the main figure. `preferred` gives the methods to draw on a dataset."""
    curves = _curves(results, with_first)
    shown = {d: main_curves_of(results, curves, d, preferred(d)) for d in results.datasets}
    caption = f"{about} The CSV has each point's interval. {_caption(results, with_first)}"
    drawn = [curve for panel in shown.values() for curve in panel]
    return Picture(caption, main_figure(shown), points_of(drawn))


def all_curves(results: Results, *, with_first: bool) -> Picture:
    curves = _curves(results, with_first)
    caption = f"Every method's curve, over the others in grey. {_caption(results, with_first)}"
    return Picture(caption, small_multiples(curves), points_of(curves), folded=True)
