"""Other settings of the theme finders."""

import pandas as pd

from topicseg.study.report.tables import THEME_METRICS, side_by_side

TASK = "themes"
PART_OF = ("ablations",)


def theme_ablations(estimates: pd.DataFrame) -> pd.DataFrame:
    """Other settings of the theme finders, in percent with 95% intervals."""
    return side_by_side(estimates, "theme_ablations", THEME_METRICS)


TABLES = [theme_ablations]
