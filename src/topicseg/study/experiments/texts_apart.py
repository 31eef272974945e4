"""Labadié and Prince's raw natural texts, each on its own."""

import pandas as pd

from topicseg.study.report.tables import side_by_side

TASK = "cuts"
AS_PAPER = True
PART_OF = ("reproduce",)


def texts_apart(estimates: pd.DataFrame) -> pd.DataFrame:
    """Tables I, II and V with every text segmented on its own, so that each has a first sentence.
    F1 is in percent, and counts that sentence. Cuts is cuts per gold cut. {stand_ins}
    """
    untuned = estimates.query("variant == 'own'")
    return side_by_side(untuned, "texts_apart", ["f1_with_first", "cuts_per_gold_cut"])


TABLES = [texts_apart]
