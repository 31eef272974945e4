"""The precision–recall curves of theme finders, as more and more paragraphs are assigned."""

import pandas as pd

from topicseg.study.report.curves import (
    Curve,
    main_curves_of,
    main_figure,
    points_of,
    small_multiples,
)
from topicseg.study.report.style import Picture
from topicseg.study.score.results import Results

_PAPERS_OWN = ("cos_cem", "bow_cem", "salton")
_DEFINITION = (
    "The paper does not define the curve; here paragraphs are assigned in order of confidence. "
    "A filled marker shows all paragraphs assigned, where precision and recall are both the micro "
    "precision."
)


def _curves(results: Results) -> list[Curve]:
    found = []
    for dataset in results.datasets:
        known = results.published.scores(dataset, "micro_precision")
        stored = pd.DataFrame(results.metadata(dataset)["curves"]).assign(drawn=True)
        for method, points in stored.groupby("method", sort=False):
            if results.is_drawn(method):
                end = points["recall"].iloc[-1], points["precision"].iloc[-1]
                papers = known.get(method) if method in _PAPERS_OWN else None
                found.append(
                    Curve(dataset, method, points, end, (papers, papers) if papers else None)
                )
    return found


def papers_curves(results: Results) -> Picture:
    curves, preferred = _curves(results), (*_PAPERS_OWN, "topicseg", "cos_cem_random")
    shown = {d: main_curves_of(results, curves, d, preferred) for d in results.datasets}
    caption = (
        f"Caillet's Figure 3, with our default and with random concepts. {_DEFINITION} Hollow "
        "markers are the paper's. Bands are 95% intervals over seeds. Salton's method is rebuilt "
        "from a summary, with thresholds chosen on dev."
    )
    drawn = [curve for panel in shown.values() for curve in panel]
    return Picture(caption, main_figure(shown, height=2.8, with_bands=True), points_of(drawn))


def all_curves(results: Results) -> Picture:
    curves = _curves(results)
    caption = f"Every finder's curve, over the others in grey. {_DEFINITION}"
    return Picture(caption, small_multiples(curves), points_of(curves), folded=True)
