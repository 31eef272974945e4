"""The zip archives that DOCX and EPUB files are."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote

from topicseg.errors import TopicsegError

MAX_UNPACKED = 500_000_000


@contextmanager
def opened(data: bytes, kind: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise TopicsegError(
                    f"Unpacked, it is over the limit of {MAX_UNPACKED // 10**6} MB."
                )
            yield archive
    except TopicsegError:
        raise
    except Exception as error:  # a damaged part can fail in its parser in any way
        raise TopicsegError(
            f"It is a damaged or password-protected {kind} file ({error})."
        ) from error


def member(folder: str, link: str) -> str:
    """Return the name in the archive that a link from `folder` leads to."""
    return posixpath.normpath(posixpath.join(folder, unquote(link))).lstrip("/")
