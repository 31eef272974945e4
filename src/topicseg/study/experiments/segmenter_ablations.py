"""Other settings of C99 and Transeg."""

import pandas as pd

from topicseg.study.report.tables import side_by_side

TASK = "cuts"
PART_OF = ("ablations",)


def segmenter_ablations(estimates: pd.DataFrame) -> pd.DataFrame:
    """C99 with other LSA spaces, and Transeg with other vectors and distances, in percent. Tuned
    rows are tuned for Pk on benchmarks, and for F1 on cells. {stand_ins}
    """
    return side_by_side(estimates, "segmenter_ablations", ["f1", "pk"])


TABLES = [segmenter_ablations]
