"""Transeg's window and threshold."""

import pandas as pd

from topicseg.study.analysis import claims
from topicseg.study.report.names import title
from topicseg.study.report.tables import number, side_by_side, table_of, whole
from topicseg.study.score.frame import AT_RANDOM

TASK = "cuts"
AS_PAPER = True
READS = ("corpus_quality",)
PART_OF = ("reproduce",)
_PRINTED, _MEASURES = "transeg_printed", ("recall", "precision")
# What the authors might have run, each with its variant.
_CANDIDATES = {
    _PRINTED: "own",
    "transeg": "tuned_f1",
    "transeg_threshold_045": "own",
    _PRINTED + AT_RANDOM: "own",
}


def transeg_settings(estimates: pd.DataFrame) -> pd.DataFrame:
    """Transeg at other windows and thresholds, and on other vectors: without syntax (flat), or of
    learned concepts. The first sentence is not counted, and Cuts is cuts per gold cut. The paper's
    window is 10 sentences. {stand_ins}
    """
    return side_by_side(estimates, "transeg_settings", ["f1", "cuts_per_gold_cut"])


def published_evidence(estimates: pd.DataFrame) -> pd.DataFrame:
    """What Labadié and Prince's figures imply. The first rows give the distance of our F1 from that
    of their Transeg, in points. The cuts per gold cut are their recall over their precision. The
    precision of a random cut follows from their own counts of sentences and segments. {stand_ins}
    """
    rows = estimates[estimates["corpus"].isin(claims.NUMERALS)]

    def values(method: str, metric: str, column: str, variant: str = "own") -> pd.Series:
        own = rows.query("method == @method and metric == @metric and variant == @variant")
        found = own.drop_duplicates("corpus").set_index("corpus")[column]
        return found.dropna().rename(index=claims.NUMERALS)

    found, theirs = {}, values(_PRINTED, "f1_with_first", "published")
    for method, variant in _CANDIDATES.items():
        gaps = (values(method, "f1_with_first", "mean", variant) - theirs).abs().dropna()
        means = {"Mean, I–IV": gaps[gaps.index.isin(["I", "II", "III", "IV"])].mean()}
        means |= {"Mean": gaps.mean()} if len(gaps) == len(theirs) else {}
        found[f"F1 apart from {title(method)}"] = pd.Series({**gaps, **means}).map(number)
    for method, name in {_PRINTED: "Transeg", "c99_lsa_unrepaired": "C99"}.items():
        recall, precision = (values(method, f"{m}_with_first", "published") for m in _MEASURES)
        found[f"Cuts per gold cut of their {name}"] = (recall / precision).map("{:.2f}".format)
        found[f"Precision of their {name}"] = precision.map("{:.2f}".format)
    found["Texts in our corpus"] = whole(values("", "texts", "mean", ""))
    density = values("", "segments", "published", "") / values("", "sentences", "published", "")
    for tolerance in (2, 1):
        chance = density.dropna().apply(claims.random_precision, tolerance=tolerance)
        found[f"Precision of a random cut, within {tolerance}"] = chance.map(number)
    return table_of(found).T.rename_axis("Measure")


TABLES = [transeg_settings, published_evidence]
