"""Writes what `topicseg compare` was asked as a config, so that it is planned as the study is."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from topicseg.core.errors import TopicsegError
from topicseg.study.compare.committed import committed_file
from topicseg.study.config.plan import BOARD, WHOLE_BOARD, Plan
from topicseg.study.config.schema import Config, CorpusEntry, Finder, Segmenter
from topicseg.study.config.validation import check_text
from topicseg.study.predict.user_functions import asks_for, is_fitted, learns_from
from topicseg.study.report.names import title
from topicseg.study.runtime.user_code import import_function


def with_corpus(config: Config, name: str) -> Config:
    """Narrow the config to one of its datasets, or to the leaderboard's."""
    names = Plan(config).scored[BOARD] if name == WHOLE_BOARD else [name]
    for each in names:
        committed_file(each)
    return config.model_copy(update={"only": names})


def with_own_corpus(
    config: Config, path: str, reader: str, language: str, params: Mapping[str, Any]
) -> Config:
    """Narrow the config to the user's files, and to the methods that need no download."""
    entry = CorpusEntry(reader=reader, path=path, language=language, params=dict(params))
    check_text(entry, config)
    name = Path(path).resolve().name.partition(".")[0] or "corpus"
    name += "_own" if name in (*Plan(config).entries, WHOLE_BOARD) else ""
    changes = {
        "only": [name],
        "corpora": config.corpora | {name: entry.model_copy(update={"experiments": [BOARD]})},
        "segmenters": {n: e for n, e in config.segmenters.items() if e.method and not e.vectors},
    }
    return config.model_copy(update=changes)


def with_method(
    config: Config, name: str, source: str, thresholds: Sequence[float], trained: str
) -> Config:
    """Add the user's method as the proposed one: a function, or a file of predictions."""
    methods, is_file = {**config.segmenters, **config.finders}, Path(source).is_file()
    if name in methods or name in map(title, methods):
        raise TopicsegError(f"A method of the study is called {name}. Give another --name.")
    if source.endswith(".py") or not (is_file or ":" in source):
        raise TopicsegError(
            f"{source} is no file of predictions. Name a function as FILE.py:FUNCTION."
        )
    function = None if is_file else import_function(source)
    if function:
        learns_from(function)  # which refuses wrong arguments before anything is downloaded
    if thresholds and not (function and (is_fitted(function) or asks_for(function, "threshold"))):
        raise TopicsegError("--thresholds needs a function with an argument `threshold`.")
    experiments = list(Plan(config).rankings.values())
    segmenter = Segmenter.model_construct(
        function=None if is_file else source,
        predictions=dict.fromkeys(config.only or (), source) if is_file else None,
        threshold="both" if thresholds else "own",
        thresholds=sorted(thresholds),
        trained=trained or False,
        experiments=experiments,
    )
    changes = {
        "segmenters": config.segmenters | {name: segmenter},
        "finders": config.finders | {name: Finder(function=source, experiments=experiments)},
        "proposed": [name],
    }
    return config.model_copy(update=changes)
