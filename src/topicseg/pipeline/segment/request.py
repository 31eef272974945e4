"""The options of `segment`, together with the tokenizer, file and server that they name."""

from dataclasses import dataclass

from topicseg.core.methods import NEURAL
from topicseg.core.options import SegmentOptions
from topicseg.document.toc import read_toc
from topicseg.features.language_model import check_extra
from topicseg.features.tokens import token_counter
from topicseg.llm.server import server_at
from topicseg.segmenters.default.count import load_fitted
from topicseg.text.language import language_code


@dataclass(kw_only=True)
class SegmentRequest(SegmentOptions):
    """Loads what the options name before any text is read, so that a wrong one fails at once."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.language = language_code(self.language) if self.language else None
        if self.method == NEURAL:
            check_extra()
        if self.tokenizer:
            self.size_in = token_counter(self.tokenizer)
        self.fitted_granularity = load_fitted(self.fitted) if self.fitted else None
        writer = self.writer, self.writer_model, self.writer_context
        self.server = server_at(*writer) if self.has_writer else None
        self.toc_text = read_toc(self.toc) if self.toc else ""
