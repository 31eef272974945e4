"""One experiment's share of the report, and the files that it becomes."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from topicseg.report.results import SummaryRow
from topicseg.report.style import Picture
from topicseg.report.table import Table
from topicseg.storage import PathLike, atomic, save_json, write_text


@dataclass(frozen=True)
class Section:
    title: str
    introduction: str
    items: Sequence[Table | Picture]
    summary: Sequence[SummaryRow] = ()

    def save(self, folder: Path, path: PathLike) -> None:
        """Write the tables and figures, then at `path` all that the page needs."""
        items = []
        for item in self.items:
            if isinstance(item, Table):
                texts = {"csv": item.csv(), "md": item.markdown(), "tex": item.latex()}
                for suffix, text in texts.items():
                    write_text(folder / "tables" / f"{item.name}.{suffix}", text)
                items.append(asdict(item))
                continue
            for suffix, metadata in (("pdf", {"CreationDate": None}), ("png", {"Software": None})):
                target = folder / "figures" / f"{item.name}.{suffix}"
                with atomic(target) as scratch:
                    item.figure.savefig(scratch, format=suffix, metadata=metadata)
            png = b64encode(target.read_bytes()).decode()
            items.append({"name": item.name, "caption": item.caption, "png": png})
        save_json(path, "section", {**vars(self), "items": items})
