"""A text splitter for LangChain."""

from copy import deepcopy
from typing import Any

from topicseg.core.errors import TopicsegError, needs_extra
from topicseg.core.results import Segment
from topicseg.integrations import checked_request, chunks, metadata_of, renamed, stripped

with needs_extra("langchain"):
    from langchain_core.documents import Document
    from langchain_text_splitters import TextSplitter

# LangChain's names for the same things, which its from_* constructors use.
_NAMES = {"chunk_size": "max_size", "chunk_overlap": "overlap", "length_function": "size_in"}


class TopicSplitter(TextSplitter):
    """Takes the options of `topicseg.segment`, or LangChain's own, such as `chunk_size`."""

    def __init__(
        self,
        *,
        strip_whitespace: bool = False,
        keep_separator: bool | str = "end",
        add_start_index: bool = True,  # it is always added
        **options: Any,
    ) -> None:
        super().__init__()
        if keep_separator not in (True, False, "end"):
            raise TopicsegError(
                "keep_separator cannot be 'start': a chunk keeps its own full stop."
            )
        # All that lies between two chunks is white space.
        self._strips = strip_whitespace or not keep_separator
        in_characters = "chunk_size" in options and "tokenizer" not in options
        self._options = ({"size_in": "chars"} if in_characters else {}) | renamed(options, _NAMES)
        checked_request(self._options)

    def _chunks(self, text: str) -> list[Segment]:
        return [stripped(part) if self._strips else part for part in chunks(text, self._options)]

    def split_text(self, text: str) -> list[str]:
        return [part.text for part in self._chunks(text)]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        return [
            Document(
                part.text,
                metadata={**metadata_of(part), **deepcopy(own), "start_index": part.start},
            )
            for text, own in zip(texts, metadatas or [{}] * len(texts), strict=True)
            for part in self._chunks(text)
        ]
