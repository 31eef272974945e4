"""Real and synthetic noise."""

from collections.abc import Iterator

import pandas as pd

from topicseg.study.analysis.effects import RECOGNISED, TYPED, change
from topicseg.study.analysis.scores import Scores
from topicseg.study.analysis.tidy import Record
from topicseg.study.report.names import title
from topicseg.study.report.tables import table_of, with_intervals

READS = (f"benchmarks/{TYPED}", f"benchmarks/{RECOGNISED}", "controlled")
NEEDS = "controlled"


def analyse(scores: Scores) -> Iterator[Record]:
    """Yield what real noise does: a speech recogniser's transcript less the typed one."""
    for score in scores:
        if (score.corpus, score.variant, score.metric) == (RECOGNISED, "own", "f1"):
            yield from change(scores, "recognition", score._replace(corpus=TYPED), score)


def real_and_synthetic_noise(effects: pd.DataFrame) -> pd.DataFrame:
    """The change in F1 when a share of the words is mistyped, and when a speech recogniser's
    transcripts replace typed ones, in points with paired 95% intervals. {stand_ins}
    """
    rows = effects.query("metric == 'f1' and method != 'no_boundary'")
    synthetic = rows.query("effect.str.startswith('noise_') and dose.notna()")
    real = rows[(rows["experiment"] == "real_noise") & rows["method"].isin(synthetic["method"])]
    rows = pd.concat([synthetic, real])
    columns = {}
    for (corpus, _), own in rows.groupby(["case", "effect"], sort=False):
        dose = own["dose"].iloc[0]
        heading = "Recognised" if pd.isna(dose) else f"{dose:g}%"
        columns[f"{title(corpus)}: {heading}"] = with_intervals(own, "+").set_axis(
            own["method"].map(title)
        )
    return table_of(columns)


TABLES = [real_and_synthetic_noise]
