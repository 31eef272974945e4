"""Runs and scores the user's method alone, and analyses it beside the committed scores."""

import hashlib
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pooch
from scipy import sparse

from topicseg.core.errors import TopicsegError, about
from topicseg.features.counts import TermCounts
from topicseg.finders.base import Collection
from topicseg.study.analysis.effects import theme_leads
from topicseg.study.analysis.estimates import Frames, load_published, of_corpus, overall
from topicseg.study.compare.committed import Committed, committed_file
from topicseg.study.config import params
from topicseg.study.config.datasets import build_dataset, training_documents
from topicseg.study.config.outputs import Outputs
from topicseg.study.config.plan import BOARD, Plan
from topicseg.study.data.corpus import Corpus
from topicseg.study.predict.find_cuts import find_cuts, import_themes
from topicseg.study.predict.user_functions import (
    TRAINING,
    external_finder,
    fit_on_training,
    learns_from,
)
from topicseg.study.runtime.code_hash import code_hash
from topicseg.study.runtime.lay_out import workflow_folder
from topicseg.study.runtime.user_code import import_function
from topicseg.study.runtime.watched_files import Watcher, digest_of
from topicseg.study.score.cuts import CutScorer

# --- Keeps a function's answers on disk while it runs, so that an interrupted run can go on.


class Journal(dict[str, Any]):
    """A dictionary that appends each entry to a file, after the files that the function has read.

    It starts empty if one of those files, such as the function's code or weights, has changed.
    """

    def __init__(self, path: Path, watcher: Watcher) -> None:
        self._watcher, self._noted = watcher, -1
        # The last line is empty, or was cut short.
        lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
        records = [json.loads(line) for line in lines]
        read = (pair for record in records for pair in record.get("files", {}).items())
        if any(digest_of(file) != digest for file, digest in read):
            lines, records = [], []
        self.update(record["answer"] for record in records if "answer" in record)
        path.parent.mkdir(parents=True, exist_ok=True)
        self.stream = path.open("ab", buffering=0)
        self.stream.truncate(sum(len(line) + 1 for line in lines))

    def __setitem__(self, question: str, answer: Any) -> None:
        super().__setitem__(question, answer)
        record: dict[str, Any] = {"answer": [question, answer]}
        if self._noted != len(self._watcher.opened):
            record["files"] = self._watcher.read_so_far()
            self._noted = len(self._watcher.opened)
        self.stream.write(json.dumps(record).encode() + b"\n")


@contextmanager
def watching() -> Iterator[Watcher]:
    watcher = Watcher()
    sys.addaudithook(watcher.hear)
    try:
        yield watcher
    finally:
        watcher.is_on = False  # a hook cannot be removed


@contextmanager
def journal(path: Path, watcher: Watcher) -> Iterator[Journal]:
    """Yield the answers of an unfinished run. Those of a finished one are never used again."""
    try:
        answers = Journal(path, watcher)
    except (OSError, ValueError) as error:
        raise TopicsegError(
            f"Cannot use {path} ({error}). Delete it, or change --downloads."
        ) from error
    with answers.stream:
        yield answers
    path.unlink(missing_ok=True)


# --- The comparison.

Status = Callable[[str], None]  # is told what is being done


def usual_downloads() -> Path:
    return pooch.os_cache("topicseg")


def checked_datasets(plan: Plan, downloads: Path, status: Status) -> dict[str, Corpus]:
    found = {}
    for name in plan.rankings:
        status(f"reading {name}")
        found[name] = build_dataset(plan.config, name, downloads)
        is_ours = not plan.texts[plan.origin(name)].path
        if is_ours and found[name].digest != Committed.load(committed_file(name), name).digest:
            raise TopicsegError(
                f"{name} was read into other units than in the committed run, so no score would "
                "compare. Install the versions in requirements.lock."
            )
    return found


def _of_segmenter(plan: Plan, name: str, corpus: Corpus, method: str, **more: Any) -> Committed:
    predictions = find_cuts(corpus, params.find_cuts(plan, name, method), **more)
    scored = CutScorer(corpus).score({method: predictions}, curves=True)
    return Committed.of(name, scored)


def _of_finder(name: str, corpus: Corpus, method: str, source: str) -> Committed:
    from topicseg.study.score.themes import ThemeScorer  # scikit-learn takes a second to import

    texts = [document.units[0] for document in corpus.documents]
    if Path(source).is_file():
        labels = import_themes(source, corpus)
    else:
        classes = len({document.labels[0] for document in corpus.documents})
        no_terms = Collection(TermCounts(sparse.csr_array((len(texts), 0)), []))
        labels = external_finder(source, texts)(no_terms, classes, 0).labels
    arrays = {"labels": labels[None, None], "confidence": np.zeros((1, 1, len(texts)))}
    return Committed.of(name, ThemeScorer(corpus, {}).score({method: ([""], arrays)}))


def _baseline(plan: Plan, name: str, corpus: Corpus, method: str, downloads: Path) -> Committed:
    """Score one of the study's methods on the user's own corpus, once."""
    job = params.find_cuts(plan, name, method)
    key = repr([corpus.digest, corpus.language, job, code_hash(Path(__file__), *job["modules"])])
    path = downloads / "baselines" / f"{hashlib.sha256(key.encode()).hexdigest()[:20]}.json.gz"
    if not path.exists():
        _of_segmenter(plan, name, corpus, method).save(path)
    return Committed.load(path, name)


def scores_of(
    plan: Plan, datasets: Mapping[str, Corpus], downloads: Path, memory: dict, status: Status
) -> dict[str, Committed]:
    """Return every method's scores on each dataset. The proposed method is the user's."""
    yours, found = plan.config.proposed[0], {}
    path = plan.config.segmenters[yours].function
    own_corpora = [datasets[name] for name in datasets if plan.texts[plan.origin(name)].path]

    @cache
    def trained() -> Callable[..., Any]:
        status("reading the training corpora")
        texts = training_documents(downloads, own_corpora)
        status(f"fitting on {len(texts):,} documents")
        return fit_on_training(str(path), texts, {})

    is_trained = path and learns_from(import_function(path)) == TRAINING
    for number, (name, corpus) in enumerate(datasets.items(), 1):
        status(f"corpus {number} of {len(datasets)}, {name}")
        with about(name):
            if name in plan.config.collections:
                own = _of_finder(name, corpus, yours, str(plan.config.finders[yours].function))
            else:
                more = {"memory": memory, "trained": trained if is_trained else None}
                own = _of_segmenter(plan, name, corpus, yours, **more)
            if not own_corpora:
                found[name] = Committed.load(committed_file(name), name) + own
                continue
            found[name] = own
            for method in plan.methods(BOARD, name)[-2::-1]:
                status(f"running {method} on {name}, which is done only once")
                found[name] = _baseline(plan, name, corpus, method, downloads) + found[name]
    return found


def analysed(plan: Plan, found: Mapping[str, Committed]) -> Frames:
    """Return the estimates and the effects, as the leaderboard's experiment gives them."""
    (experiment,) = set(plan.rankings.values())
    setup, board = Outputs(plan).setup(experiment), plan.known[BOARD]
    published = load_published(workflow_folder() / "workflow/published.yaml")
    is_themes = plan.known[experiment].task == "themes"

    def against_yours(scores: Any) -> Any:
        return theme_leads(scores, setup.proposed)

    analyser = against_yours if is_themes else board.analyse_corpus
    frames = [
        of_corpus(experiment, analyser, name, each.scores, each.curves, setup, published)
        for name, each in found.items()
    ]
    if len(found) > 1 and board.analyse:
        scores = {key: values for each in found.values() for key, values in each.scores.items()}
        frames.append(overall(experiment, board.analyse, scores, setup, published))
    # The workflow's tables are made from files, which have three decimals.
    estimates, effects = (pd.concat(each, ignore_index=True) for each in zip(*frames, strict=True))
    return estimates.round(3), effects.round(3)
