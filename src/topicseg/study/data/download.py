"""Fetches a source from a mirror folder, or else from its addresses."""

import os
import shutil
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pooch
import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from topicseg.core.errors import TopicsegError
from topicseg.io.storage import PathLike, atomic
from topicseg.study.data.sources import Source, WrongContent, file_name, save_files

_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}
_LONGEST_PAUSE = 600  # seconds


def _mirrored(name: str, address: str) -> Path | None:
    mirror = os.environ.get("TOPICSEG_MIRROR")
    if not mirror:
        return None
    if not Path(mirror).is_dir():
        raise TopicsegError(f"TOPICSEG_MIRROR is {mirror}, which is no folder. Mend or unset it.")
    copy = Path(mirror, name, file_name(address))
    return copy if copy.exists() else None


def _asked_pause(response: requests.Response | None) -> float:
    """Return the seconds that the server's Retry-After asks for. It may give them as a date."""
    with suppress(InvalidHeader):
        if response is not None and (value := response.headers.get("Retry-After")):
            return Retry().parse_retry_after(value)
    return 0


def _download(address: str, target: Path, attempts: int, timeout: float) -> Path:
    for attempt in range(1, attempts + 1):
        try:
            pooch.HTTPDownloader(timeout=timeout, chunk_size=2**16)(address, str(target), None)
            break
        except requests.RequestException as error:
            status = None if error.response is None else error.response.status_code
            if attempt == attempts or (status and status not in _PASSING_STATUSES):
                raise WrongContent(f"{error} (attempt {attempt} of {attempts})") from error
            asked = _asked_pause(error.response)
            if asked > _LONGEST_PAUSE:
                raise WrongContent(f"{error}; the server asks to wait {asked:.0f} s") from error
            time.sleep(max(asked, 0.5 * 2 ** (attempt - 1)))
    return target


@contextmanager
def _obtained(
    name: str, source: Source, address: str, attempts: int, timeout: float
) -> Iterator[tuple[Path, dict[str, bytes]]]:
    """Give a local copy of one address, and its verified files."""
    copy = _mirrored(name, address)
    with TemporaryDirectory() as scratch:
        try:
            local = copy or _download(address, Path(scratch, "file"), attempts, timeout)
            files = source.verified_files(address, local)
        except WrongContent as error:
            raise TopicsegError(
                f"Cannot get the source {name} from {copy or address}: {error}. Try again "
                f"later, or save a good copy of {address} as FOLDER/{name}/{file_name(address)} "
                "and use that folder as a mirror: TOPICSEG_MIRROR=FOLDER."
            ) from error
        yield local, files


def fetch(name: str, source: Source, target: PathLike, *, attempts: int, timeout: float) -> None:
    whole: dict[str, bytes] = {}
    for address in source.addresses:
        with _obtained(name, source, address, attempts, timeout) as (_, files):
            whole |= files
    save_files(target, whole)


def _is_good_copy(source: Source, address: str, path: Path) -> bool:
    with suppress(WrongContent, FileNotFoundError):
        source.verified_files(address, path)
        return True
    return False


def mirror(sources: Mapping[str, Source], folder: str, *, attempts: int, timeout: float) -> None:
    """Copy each download that the folder lacks. One that fails does not stop the others."""
    failures = []
    for name, source in sources.items():
        try:
            for address in source.addresses:
                target = Path(folder, name, file_name(address))
                if not _is_good_copy(source, address, target):
                    obtained = _obtained(name, source, address, attempts, timeout)
                    with obtained as (local, _), atomic(target) as scratch:
                        shutil.copyfile(local, scratch)
        except TopicsegError as error:
            print(error, file=sys.stderr)
            failures += [] if source.optional else [name]
    if failures:
        raise TopicsegError(f"The mirror lacks {', '.join(failures)}. Run it again to add them.")
