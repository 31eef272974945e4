"""Real and synthetic noise."""

from collections.abc import Iterator

import pandas as pd

from topicseg.study.analysis.effects import RECOGNISED, TYPED, change
from topicseg.study.analysis.scores import Scores
from topicseg.study.analysis.tidy import Record
from topicseg.study.report.names import title
from topicseg.study.report.tables import table_of, with_intervals

_IN_OWN_UNITS = "physics_asr"
TASK = "cuts"
READS = (f"benchmarks/{_IN_OWN_UNITS}", "controlled")
NEEDS = "controlled"


def analyse(scores: Scores) -> Iterator[Record]:
    """Yield what real noise does: a speech recogniser's transcript less the typed one."""
    for score in scores:
        is_heard = score.corpus in (RECOGNISED, _IN_OWN_UNITS)
        if is_heard and (score.variant, score.metric) == ("own", "f1"):
            yield from change(scores, "recognition", score._replace(corpus=TYPED), score)


def real_and_synthetic_noise(effects: pd.DataFrame) -> pd.DataFrame:
    """The change in F1 when a share of the words is mistyped, in points with paired 95% intervals.
    {if Physics: In Physics, a speech recogniser's transcripts replace typed ones. Realigned, its
    words are in the typed units. Its own units are shorter, which lowers even the controls.}
    {stand_ins}
    """
    rows = effects.query("metric == 'f1' and method != 'no_boundary'")
    synthetic = rows.query("effect.str.startswith('noise_') and dose.notna()")
    real = rows[(rows["experiment"] == "real_noise") & rows["method"].isin(synthetic["method"])]
    rows = pd.concat([synthetic, real])
    columns = {}
    for (corpus, _), own in rows.groupby(["case", "effect"], sort=False):
        dose = own["dose"].iloc[0]
        units = "Realigned" if corpus == RECOGNISED else "Own units"
        heading = f"Physics, ASR: {units}" if pd.isna(dose) else f"{title(corpus)}: {dose:g}%"
        columns[heading] = with_intervals(own, "+").set_axis(own["method"].map(title))
    return table_of(columns)


TABLES = [real_and_synthetic_noise]
