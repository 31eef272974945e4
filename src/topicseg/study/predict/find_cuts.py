"""Runs one of the config's segmenters on one dataset, for the workflow and for `compare`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any

from topicseg.core.errors import TopicsegError, about
from topicseg.numeric.arrays import Matrix
from topicseg.study.data.corpus import Corpus
from topicseg.study.predict.cuts import Runner, predict
from topicseg.study.predict.exchange import import_cuts
from topicseg.study.predict.predictions import Predictions
from topicseg.study.predict.user_segmenter import UserSegmenter
from topicseg.text.terms import Tokeniser

_TELLING_UNITS = 10  # in a shorter text, scores might pass for cuts


def runner_on(
    corpus: Corpus,
    job: Mapping[str, Any],
    vectors: Callable[[Sequence[str]], Matrix] | None = None,
    **for_users_function: Any,
) -> Runner:
    """`job` comes from `config.params.find_cuts`."""
    if not job["function"]:
        segmenter = import_module(job["modules"][0]).analyse
        return Runner(segmenter, Tokeniser(corpus.language), job["params"], vectors)
    segmenter = UserSegmenter(job["function"], corpus, job["thresholds"], **for_users_function)
    runner = Runner(segmenter, Tokeniser(corpus.language), job["params"], vectors)
    first = max(corpus.test, key=lambda document: min(len(document.units), _TELLING_UNITS))
    settings = {key: values[0] for key, values in job["protocol"]["tune"].items()}
    with about(first.name):
        replace(runner, params=settings | job["params"]).analyse(first.units)
    return runner


def find_cuts(corpus: Corpus, job: Mapping[str, Any], **for_runner: Any) -> Predictions:
    if job.get("digest"):
        if job["digest"] != corpus.digest:
            raise TopicsegError(
                f"{job['file']} was made for other units. Install the versions in "
                "requirements.lock, or give the method `committed: false`."
            )
        return Predictions.load(job["file"])
    if job["file"]:
        return import_cuts(job["file"], corpus)
    runner, protocol = runner_on(corpus, job, **for_runner), job["protocol"]
    if not isinstance(user := runner.segmenter, UserSegmenter):
        return predict(corpus, runner, **protocol)
    # Where only one variant is stored, scores need a threshold only if there are no cuts.
    if user.first and user.first.scores and (protocol["counts"] or user.first.cuts is None):
        protocol = protocol | {"sweeps": True}
    return user.checked(predict(corpus, runner, **protocol))
