"""Word documents."""

import io
import warnings
from collections.abc import Iterator

from topicseg.formats import archives, html
from topicseg.formats.html_blocks import html_blocks
from topicseg.formats.registry import File, Format
from topicseg.formats.timed_text import timed_cues
from topicseg.formats.transcript import transcript
from topicseg.pipeline.content import Content

FORMAT = Format(("docx",), ("docx",))
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Source Code'] => pre:separator('\\n')
p[style-name='HTML Preformatted'] => pre:separator('\\n')
p[style-name='Preformatted Text'] => pre:separator('\\n')
p[style-name^='TOC '] => !
"""


def read(file: File) -> Iterator[Content]:
    import mammoth

    with archives.opened(file.data, "DOCX"):
        found = mammoth.convert_to_html(
            io.BytesIO(file.data), style_map=_STYLES, convert_image=lambda _: []
        )
    if any("}oMath" in note.message for note in found.messages):
        warnings.warn("Its equations are left out.", stacklevel=2)
    content = html.content_of(file.source, html_blocks(found.value, whole_page=True))
    cues = timed_cues(content.text)  # Teams saves its transcripts so
    yield transcript(file.source, cues) if cues else content
