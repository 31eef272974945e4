"""Cut long texts and transcripts into topics. The names below are the whole public interface."""

from topicseg.api import evaluate, fit, segment, segment_many, themes
from topicseg.core.errors import TopicsegError
from topicseg.core.results import (
    Evaluation,
    Segment,
    SegmentedText,
    SegmentedTexts,
    SetAside,
    Theme,
    ThemedTexts,
    Turn,
)

__all__ = [
    "Evaluation",
    "Segment",
    "SegmentedText",
    "SegmentedTexts",
    "SetAside",
    "Theme",
    "ThemedTexts",
    "TopicsegError",
    "Turn",
    "evaluate",
    "fit",
    "segment",
    "segment_many",
    "themes",
]
