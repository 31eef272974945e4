"""Makes this stage's tables in Markdown, and the reliability diagram."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from topicseg.metrics.intervals import Statistic
from topicseg.study.report.names import title
from topicseg.study.report.style import BLUE, GREY, RED, add_legend, panels
from topicseg.study.report.tables import markdown
from topicseg.training.holdout.scoring import (
    CODERS,
    COUNT_GIVEN,
    MIXTURES,
    NO_CUT,
    TRANSLATIONS,
    WHOLE,
    WITH_EMBEDDINGS,
    WITH_LAYOUT,
    given,
)

_SCORES = ["pk", "f1", "cuts", "gold_cuts"]
_CELLS = (
    "Each cell is Pk (lower is better) / F1 within 2 units / cuts per gold cut. Over several "
    "corpora, the last is a geometric mean."
)
_BINS = (0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
_FEWEST_GAPS = 20  # in a bin that is drawn


def _cell(outcomes: pd.DataFrame, row: str) -> str:
    """Average one row's scores over the corpora, each of which counts the same."""
    means = outcomes[outcomes.row == row].groupby("corpus")[_SCORES].mean()
    if means.empty:
        return ""
    if not means.cuts.any():
        return f"{means.pk.mean():.1f}"
    # In a geometric mean, twice too many cuts and twice too few cancel out.
    ratio = (means.cuts / means.gold_cuts).prod() ** (1 / len(means))
    return f"{means.pk.mean():.1f} / {means.f1.mean():.1f} / {ratio:.2f}"


def _with_bounds(changes: pd.Series) -> str:
    mean, low, high, _ = Statistic.mean_of(changes.to_numpy()).estimate()
    return f"{mean:+z.1f}" + ("" if np.isnan(low) else f" [{low:+z.1f}, {high:+z.1f}]")


def _natural(outcomes: pd.DataFrame) -> pd.DataFrame:
    return outcomes[~outcomes.corpus.isin([MIXTURES, TRANSLATIONS])]


def by_genre(outcomes: pd.DataFrame, genres: Mapping[str, Sequence[str]]) -> str:
    parts: dict[tuple[str, str], pd.DataFrame] = {}
    for genre, corpora in genres.items():
        parts |= {(genre, name): outcomes[outcomes.corpus == name] for name in corpora}
        if len(corpora) > 1:
            parts[genre, "mean"] = outcomes[outcomes.corpus.isin(corpora)]
    parts["all", "mean"] = _natural(outcomes)
    shown = (WHOLE, COUNT_GIVEN, NO_CUT)
    rows: list[list[str]] = [
        [*names, *(_cell(part, row) for row in shown)] for names, part in parts.items()
    ]
    means = _natural(outcomes).query("row == @WHOLE").groupby("corpus")[_SCORES].mean()
    ratios, pooled = means.cuts / means.gold_cuts, means.cuts.sum() / means.gold_cuts.sum()
    caption = (
        "The default segmenter on up to 20 documents of each corpus, when the whole genre was "
        f"left out of its training. These corpora shaped its design. {_CELLS} Their arithmetic "
        f"mean is {ratios.mean():.2f}, and the ratio of all cuts to all gold cuts is {pooled:.2f}."
    )
    return markdown(
        pd.DataFrame(
            rows, columns=["Genre", "Corpus", "Count chosen", "Count given", "No cut, Pk"]
        ),
        caption,
    )


def ablations(outcomes: pd.DataFrame) -> str:
    natural, mixed = _natural(outcomes), outcomes[outcomes.corpus == MIXTURES]
    scores = natural.set_index(["row", "corpus", "document"]).sort_index()[["pk", "f1"]]
    removed = [row for row in dict.fromkeys(natural.row) if row.startswith("Without")]
    whole = [
        WHOLE,
        str(natural.corpus.nunique()),
        _cell(natural, WHOLE),
        "",
        "",
    ]
    rows = [[*whole, _cell(mixed, WHOLE)]]
    for row in (*removed, WITH_LAYOUT, WITH_EMBEDDINGS):
        if row in scores.index:
            change = (scores.loc[row] - scores.loc[WHOLE]).dropna().groupby("corpus").mean()
            bounds = (_with_bounds(change[m]) for m in change)
            rows.append([row, str(len(change)), _cell(natural, row), *bounds, _cell(mixed, row)])
    caption = (
        "Each part of the default segmenter taken out in turn, with nothing refitted, on genres "
        f"left out of training and with the count chosen. {_CELLS} Changes are paired by document, "
        "with 95% intervals over corpora. The layout is paragraphs and speakers, where a corpus "
        "has them, and embeddings are scored on up to 8 documents of each English one."
    )
    header = ["Model", "Corpora", "Natural text", "Change in Pk", "Change in F1", "Mixtures"]
    return markdown(pd.DataFrame(rows, columns=header), caption)


def translations(outcomes: pd.DataFrame) -> str:
    """Tabulate each language's count. A translation is named LANGUAGE/ORIGINAL."""
    found = outcomes[outcomes.corpus == TRANSLATIONS]
    language, _, original = (found.document.str.rpartition("/")[i] for i in range(3))
    counts = pd.DataFrame({"own": found.cuts + 1})
    counts["median"] = counts.own.groupby(original).transform("median")
    by_language = counts.groupby(language.replace("", "en"))
    ratios = (by_language.own.sum() / by_language["median"].sum()).sort_values(kind="stable")
    caption = (
        "The segments that the same guides get in each language, with their genre left out of "
        "training, over the sum of each guide's median across languages."
    )
    columns = {"Texts": by_language.size(), "Times the median": ratios.map("{:.2f}".format)}
    return markdown(pd.DataFrame(columns, ratios.index).rename_axis("Language"), caption)


def unseen(outcomes: pd.DataFrame, methods: Sequence[str]) -> str:
    corpora = list(dict.fromkeys(outcomes.corpus))
    rows: list[list[str]] = []
    for row in (*methods, CODERS):
        cells = [_cell(outcomes[outcomes.corpus == name], row) for name in corpora]
        means = [_cell(outcomes, row), _cell(outcomes, given(row))] if row != CODERS else ["", ""]
        rows.append([title(row), *cells, *means])
    caption = (
        "All documents of the corpora that were never trained on, tuned on or used to choose a "
        f"design. Each method has its own threshold, and chooses the count. {_CELLS} The coders' "
        "agreement, a mean over all ordered pairs of them, is the ceiling."
    )
    return markdown(
        pd.DataFrame(rows, columns=["Method", *corpora, "Mean", "Mean, count given"]), caption
    )


def reliability(forecasts: pd.DataFrame) -> tuple[Figure, pd.DataFrame]:
    """Draw a reliability diagram, and return its points. `forecasts` has a row for each gap."""
    corpora = {"All together": forecasts}
    corpora |= dict(iter(forecasts.groupby("corpus", sort=False)))
    figure, axes = panels(list(corpora), height=2.3, sharey=True)
    points = []
    for axis, (name, gaps) in zip(axes, corpora.items(), strict=True):
        axis.plot([0, 1], [0, 1], ":", color=GREY, label="A true probability")
        series = (("Every gap", gaps, BLUE, "o"), ("Cuts made", gaps[gaps.is_cut], RED, "s"))
        for label, chosen, colour, marker in series:
            bins = chosen.groupby(
                pd.cut(chosen.strength, _BINS, include_lowest=True), observed=True
            )
            means = bins[["strength", "is_right"]].mean().assign(gaps=bins.size())
            means = means[means.gaps >= _FEWEST_GAPS]
            axis.plot(means.strength, means.is_right, color=colour, marker=marker, label=label)
            points.append(means.assign(corpus=name, series=label))
        axis.set(xlabel="Strength", xlim=(0, 1), ylim=(0, 1))
        if axis.get_subplotspec().is_first_col():
            axis.set_ylabel("Share within 1 unit of a gold cut")
    add_legend(figure)
    return figure, pd.concat(points, ignore_index=True)
