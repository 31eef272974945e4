"""Keeps a model's answers on disk, each under a hash of the server, the model and the question."""

import hashlib
import json
import os
from pathlib import Path
from threading import Lock

from topicseg.errors import TopicsegError, warn
from topicseg.io.storage import load_json, save_json

_FOLDER = "TOPICSEG_CACHE"
# Raise this when the check of a reply gets stricter. A stored answer no longer shows how it ended
# or how much of its prompt was read, so those that passed a laxer check must not be found.
_CHECK_VERSION = 2
_WRITING = Lock()  # two threads may have the same answer, and would share a scratch file


def cache_folder() -> Path | None:
    from platformdirs import user_cache_path

    chosen = os.environ.get(_FOLDER)
    return None if chosen == "off" else Path(chosen or user_cache_path("topicseg"), "answers")


def _path(folder: Path, question: object) -> Path:
    key = json.dumps([_CHECK_VERSION, question])
    return folder / f"{hashlib.sha256(key.encode()).hexdigest()}.json.gz"


def cached(question: object) -> str | None:
    folder = cache_folder()
    try:
        return str(load_json(_path(folder, question), "answer")) if folder else None
    except (OSError, ValueError):  # it is missing or damaged, and is asked for again
        return None


def keep(question: object, answer: str) -> None:
    if folder := cache_folder():
        try:
            with _WRITING:
                folder.mkdir(0o700, parents=True, exist_ok=True)  # answers reveal the user's text
                save_json(_path(folder, question), "answer", answer)
        except (OSError, TopicsegError):
            warn(f"Answers cannot be kept in {folder}. Set {_FOLDER} to another folder, or off.")
