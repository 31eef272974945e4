"""Themes of one-line texts."""

import pandas as pd

from topicseg.study.report.tables import THEME_METRICS, side_by_side

TASK = "themes"
RANKS = True


def short_texts(estimates: pd.DataFrame) -> pd.DataFrame:
    """Themes of one-line texts, in percent with 95% intervals. Rows marked estimated or subthemes
    are not told the number of classes, and micro precision rises with the number of themes.
    """
    return side_by_side(estimates, "short_texts", THEME_METRICS)


TABLES = [short_texts]
