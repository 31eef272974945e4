"""Results as pandas DataFrames."""

from typing import Any

from topicseg.features.hub import needs_extra
from topicseg.formats.rows import ADDED, themed_rows
from topicseg.results import ThemedTexts, walk


def frame_of(result: Any) -> Any:
    """Themes give a row for each document; segments, a row for each segment at every level."""
    with needs_extra("pandas"):
        import pandas as pd
    if isinstance(result, ThemedTexts):
        frame = pd.DataFrame(themed_rows(result))
        numbers = [name for name in frame.columns[-len(ADDED) :] if name.endswith("theme")]
        return frame.astype(dict.fromkeys(numbers, "Int64"))
    rows = []
    for document in result if isinstance(result, tuple) else [result]:
        for number, segment in walk(document):
            own = {"source": document.source, "segment": number, **vars(segment)}
            del own["children"]
            rows.append(
                own | {f"record_{k}" if k in own else k: v for k, v in document.fields.items()}
            )
    return pd.DataFrame(rows)
