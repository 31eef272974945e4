"""Themes of real paragraphs."""

import pandas as pd

from topicseg.study.report.tables import THEME_METRICS, side_by_side

TASK = "themes"
RANKS = True


def paragraphs(estimates: pd.DataFrame) -> pd.DataFrame:
    """Themes of real paragraphs, whose class is the text that they come from, in percent with 95%
    intervals.
    """
    return side_by_side(estimates, "paragraphs", THEME_METRICS)


TABLES = [paragraphs]
