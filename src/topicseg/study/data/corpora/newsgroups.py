"""20 Newsgroups: one article is one paragraph, labelled with its group."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Literal

from topicseg.study.data.corpus import Document

CrossPosts = Literal["one_copy", "drop", "keep"]


def _message_id(headers: str) -> str:
    found = re.search(r"^Message-ID:\s*(.*)$", headers, re.MULTILINE | re.IGNORECASE)
    return found[1].strip() if found else ""


def read(files: Mapping[str, bytes], *, cross_posts: CrossPosts = "one_copy") -> Iterator[Document]:
    """Headers give the label away, so only the body is kept."""
    articles = {name: files[name].decode("latin-1").partition("\n\n") for name in files}
    copies = defaultdict(list)
    for name in sorted(articles):
        copies[_message_id(articles[name][0]) or name].append(name)
    for identity, names in copies.items():
        if cross_posts == "drop" and len(names) > 1:
            continue
        if cross_posts == "one_copy":
            # Taking the first copy would hand every shared article to the same few groups.
            names = [names[zlib.crc32(identity.encode()) % len(names)]]
        for name in names:
            yield Document.of_sections(name, [[articles[name][2]]], [name.split("/")[0]])
