"""Other filters for Caillet's collections."""

import pandas as pd

from topicseg.study.report.tables import side_by_side

TASK = "themes"
PART_OF = ("ablations",)


def corpus_filters(estimates: pd.DataFrame) -> pd.DataFrame:
    """Caillet's collections under other filters, in percent with 95% intervals."""
    return side_by_side(estimates, "corpus_filters", ["micro_precision"])


TABLES = [corpus_filters]
