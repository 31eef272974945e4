"""Cut long texts and transcripts into topics. The names below are the whole public interface."""

from topicseg.api import evaluate, segment, themes
from topicseg.errors import TopicsegError
from topicseg.results import Evaluation, Segment, SegmentedText, Theme, ThemedTexts

__all__ = [
    "Evaluation",
    "Segment",
    "SegmentedText",
    "Theme",
    "ThemedTexts",
    "TopicsegError",
    "evaluate",
    "segment",
    "themes",
]
