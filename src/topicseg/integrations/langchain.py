"""A text splitter for LangChain."""

from copy import deepcopy
from typing import Any

from topicseg.features.hub import needs_extra
from topicseg.integrations._chunks import chunks, metadata_of

with needs_extra("langchain"):
    from langchain_core.documents import Document
    from langchain_text_splitters import TextSplitter

# LangChain's names for the same things, which its from_* constructors use.
_NAMES = {"chunk_size": "max_size", "chunk_overlap": "overlap", "length_function": "size_in"}


class TopicSplitter(TextSplitter):
    """Takes the options of `topicseg.segment`, or LangChain's `chunk_size` and its kin."""

    def __init__(self, **options: Any) -> None:
        super().__init__()
        options.pop("add_start_index", None)  # it is always added
        in_characters = (
            {"size_in": "chars"} if "chunk_size" in options and "tokenizer" not in options else {}
        )
        self._options = in_characters | {_NAMES.get(name, name): x for name, x in options.items()}

    def split_text(self, text: str) -> list[str]:
        return [part.text for part in chunks(text, self._options)]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        return [
            Document(
                part.text,
                metadata={**metadata_of(part), **deepcopy(own), "start_index": part.start},
            )
            for text, own in zip(texts, metadatas or [{}] * len(texts), strict=True)
            for part in chunks(text, self._options)
        ]
