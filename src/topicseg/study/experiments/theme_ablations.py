"""Other settings of the theme finders."""

import pandas as pd

from topicseg.study.report.tables import THEME_METRICS, side_by_side

TASK = "themes"
PART_OF = ("ablations",)


def theme_ablations(estimates: pd.DataFrame) -> pd.DataFrame:
    """Other settings of the theme finders, in percent with 95% intervals. A row marked ordered is
    no fair rival: it reads the paragraphs in runs that were made from their true classes, and shows
    only how much such an order can help.
    """
    return side_by_side(estimates, "theme_ablations", THEME_METRICS)


TABLES = [theme_ablations]
