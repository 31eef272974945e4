"""A node parser for LlamaIndex."""

from collections.abc import Sequence
from typing import Any

from topicseg.core.errors import TopicsegError, needs_extra
from topicseg.document.content import Content
from topicseg.integrations import checked_request, chunks, metadata_of, renamed
from topicseg.pipeline.segment.sizes import SizeMeasure

with needs_extra("llamaindex"):
    import cloudpickle
    from llama_index.core.node_parser import TextSplitter
    from llama_index.core.node_parser.node_utils import build_nodes_from_splits, default_id_func
    from llama_index.core.schema import BaseNode, MetadataMode, TextNode
    from llama_index.core.utils import get_tokenizer, get_tqdm_iterable

_NAMES = {"chunk_size": "max_size", "chunk_overlap": "overlap"}


def _metadata_size(node: TextNode, measure: SizeMeasure) -> float:
    """Return what metadata adds to a node, for the embedder or for the language model."""
    empty = node.model_copy(update={"text": ""})
    shown = (mode for mode in (MetadataMode.EMBED, MetadataMode.LLM) if node.get_metadata_str(mode))
    texts = (
        empty.text_template.format(content="", metadata_str=empty.get_metadata_str(mode))
        for mode in shown
    )
    return max(map(measure.extra, texts), default=0)


class TopicNodeParser(TextSplitter):
    """Takes the options of `topicseg.segment`, beside those of any node parser.

    `chunk_size` and `chunk_overlap` count LlamaIndex's tokens, as in its own splitters.
    """

    options: dict[str, Any] = {}  # noqa: RUF012 - pydantic copies it

    def __init__(self, **given: Any) -> None:
        own = {name: given.pop(name) for name in list(given) if name in type(self).model_fields}
        super().__init__(**own | {"options": own.get("options", {}) | given})
        checked_request(self._segment_options())

    @classmethod
    def class_name(cls) -> str:
        return "TopicNodeParser"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle with cloudpickle, since LlamaIndex would drop options that hold a lambda."""
        fields = {name: value for name, value in vars(self).items() if name != "callback_manager"}
        return _unpickled, (type(self), cloudpickle.dumps(fields))

    def _segment_options(self) -> dict[str, Any]:
        """Translate the options. LlamaIndex takes a tokenizer as a function, and has its own."""
        options = renamed(self.options, _NAMES)
        if callable(options.get("tokenizer")):
            tokenizer = options.pop("tokenizer")
            options["size_in"] = lambda text: len(tokenizer(text))
        elif "chunk_size" in self.options and not options.keys() & {"size_in", "tokenizer"}:
            options["size_in"] = lambda text: len(get_tokenizer()(text))
        return options

    def split_text(self, text: str) -> list[str]:
        return [part.text for part in chunks(text, self._segment_options())]

    def _children(self, node: BaseNode) -> list[TextNode]:
        options = self._segment_options()
        request = checked_request(options)
        measure, largest = SizeMeasure(Content("", "", ()), request.size_in), request.max_size
        inherited = node.metadata if self.include_metadata else {}

        def child(text: str) -> TextNode:
            (made,) = build_nodes_from_splits([text], node)
            made.metadata = dict(inherited)
            return made

        if largest:
            room = options["max_size"] = int(largest - _metadata_size(child(""), measure))
            if room <= request.overlap:
                raise TopicsegError(
                    f"The metadata of {node.node_id} leaves no room within the maximum size. Raise "
                    "it, or exclude some keys from the embedder and the language model."
                )
            options["min_size"] = request.min_size and min(request.min_size, room)
        children = []
        name_of = getattr(self, "id_func", None) or default_id_func  # older versions leave it None
        for number, part in enumerate(chunks(node.get_content(), options)):
            made = child(part.text)
            made.id_ = name_of(number, node)
            made.start_char_idx, made.end_char_idx = part.start, part.end
            ours = {key: x for key, x in metadata_of(part).items() if key not in node.metadata}
            made.metadata |= ours
            size = measure.overhead + measure.extra(part.text) + _metadata_size(made, measure)
            if largest and size > largest:  # ours is then only stored
                made.excluded_embed_metadata_keys = [*made.excluded_embed_metadata_keys, *ours]
                made.excluded_llm_metadata_keys = [*made.excluded_llm_metadata_keys, *ours]
            children.append(made)
        return children

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **_: Any
    ) -> list[BaseNode]:
        shown = get_tqdm_iterable(nodes, show_progress, "Parsing nodes")
        return [child for node in shown for child in self._children(node)]

    def _postprocess_parsed_nodes(self, nodes: list[Any], parent_doc_map: Any) -> list[BaseNode]:
        """Keep our offsets. LlamaIndex would search for them, which fails where text repeats."""
        offsets = [(node.start_char_idx, node.end_char_idx) for node in nodes]
        linked = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, (start, end) in zip(nodes, offsets, strict=True):
            node.start_char_idx, node.end_char_idx = start, end
        return linked


def _unpickled(kind: type[TopicNodeParser], fields: bytes) -> TopicNodeParser:
    parser = kind.__new__(kind)
    TopicNodeParser.__init__(parser, **cloudpickle.loads(fields))
    return parser
