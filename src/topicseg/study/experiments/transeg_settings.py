"""Transeg's window and threshold."""

import pandas as pd

from topicseg.study.report.tables import side_by_side

TASK = "cuts"
AS_PAPER = True
PART_OF = ("reproduce",)


def transeg_settings(estimates: pd.DataFrame) -> pd.DataFrame:
    """Transeg at other windows and thresholds, and on other vectors: without syntax (flat), or of
    learned concepts. The first sentence is not counted, and Cuts is cuts per gold cut. The paper's
    window is 10 sentences. {stand_ins}
    """
    return side_by_side(estimates, "transeg_settings", ["f1", "cuts_per_gold_cut"])


TABLES = [transeg_settings]
