"""7sectors: one company web page is one paragraph, labelled with its top sector."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated

from annotated_types import Ge

from topicseg.document.boilerplate import Boilerplate
from topicseg.formats.html import shown_page
from topicseg.formats.html.blocks import html_blocks
from topicseg.study.data.corpus import Document
from topicseg.text.terms import terms


def _without_http_headers(page: str) -> str:
    head, *body = re.split(r"\r?\n\r?\n", page, maxsplit=1)
    has_headers = not head.lstrip().startswith("<") and re.search(
        r"^(content-type|server|date):", head, re.IGNORECASE | re.MULTILINE
    )
    return "".join(body) if has_headers else page


def read(
    files: Mapping[str, bytes], *, min_terms: Annotated[int, Ge(0)] = 40
) -> Iterator[Document]:
    """`min_terms` drops redirect stubs, frame sets and pages that are only pictures."""
    for name in files:
        page = _without_http_headers(files[name].decode("latin-1").replace("\0", ""))
        text = "\n".join(block.part.text for block in html_blocks(shown_page(page, Boilerplate())))
        if len(terms([text], "en", stem=False)[0]) >= min_terms:
            yield Document.of_sections(name, [[text]], [name.split(".")[0]])
