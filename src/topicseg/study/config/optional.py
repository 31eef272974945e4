"""Lets the study finish without an optional source that cannot be downloaded.

Snakemake plans every job before it runs one. So an optional source is fetched as the run starts
and, if that fails, the same command starts again with a plan that does without it.
"""

import os
import sys
from collections.abc import Mapping

from topicseg.core.errors import TopicsegError
from topicseg.study.config.dependencies import Dependencies
from topicseg.study.config.plan import Plan
from topicseg.study.config.schema import Config
from topicseg.study.data.sources import EARLY

_FAILED = "TOPICSEG_FAILED_SOURCES"  # set for the second start alone, so the next run tries again


def _sources_of(config: Config, dataset: str) -> list[str]:
    return Dependencies(Plan(config.model_copy(update={"only": [dataset]}))).sources


def without_failed_sources(config: Config) -> Config:
    """Drop the datasets that need a source whose download has just failed, and say so."""
    if not (failed := set(os.environ.get(_FAILED, "").split())):
        return config
    names = config.only or Plan(config).entries
    lost = [name for name in names if failed.intersection(_sources_of(config, name))]
    if not (kept := [name for name in names if name not in lost]):
        raise TopicsegError("every dataset needs a source that could not be had.")
    notice = f"{config.notice} Left out, because a source could not be had: {', '.join(lost)}."
    return config.model_copy(update={"only": kept, "notice": notice.strip()})


def fetch_optional_sources(config: Config, paths: Mapping[str, str]) -> None:
    """`paths` holds the sources that this run is about to download."""
    from topicseg.study.data.download import fetch  # a dry run need not load the HTTP client

    failed = []
    for name in (name for name in paths if config.sources[name].optional):
        try:
            fetch(name, config.sources[name], paths[name] + EARLY, **config.downloads.model_dump())
        except TopicsegError as error:
            print(f"{error}\nThis run does without it, and the next tries again.", file=sys.stderr)
            failed.append(name)
    if failed and _FAILED in os.environ:
        sys.exit("Error: what you asked for cannot be made without that source.")
    if failed:
        os.execve(sys.executable, sys.orig_argv, os.environ | {_FAILED: " ".join(failed)})
