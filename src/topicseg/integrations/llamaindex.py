"""A node parser for LlamaIndex."""

from collections.abc import Sequence
from typing import Any

from topicseg.features.hub import needs_extra
from topicseg.integrations._chunks import chunks, metadata_of

with needs_extra("llamaindex"):
    from llama_index.core.node_parser import TextSplitter
    from llama_index.core.node_parser.node_utils import build_nodes_from_splits
    from llama_index.core.schema import BaseNode


class TopicNodeParser(TextSplitter):
    """Takes the options of `topicseg.segment`, beside those of any node parser."""

    options: dict[str, Any] = {}  # noqa: RUF012 - pydantic copies it

    def __init__(self, **given: Any) -> None:
        own = {name: given.pop(name) for name in list(given) if name in type(self).model_fields}
        super().__init__(**own | {"options": own.get("options", {}) | given})

    @classmethod
    def class_name(cls) -> str:
        return "TopicNodeParser"

    def split_text(self, text: str) -> list[str]:
        return [part.text for part in chunks(text, self.options)]

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **_: Any
    ) -> list[BaseNode]:
        found: list[BaseNode] = []
        for node in nodes:
            parts = chunks(node.get_content(), self.options)
            made = build_nodes_from_splits(
                [part.text for part in parts], node, id_func=self.id_func
            )
            for child, part in zip(made, parts, strict=True):
                child.metadata.update(metadata_of(part))
            found += made
        return found
