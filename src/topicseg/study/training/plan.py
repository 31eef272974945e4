"""Which corpora one training run reads."""

from collections.abc import Iterable
from dataclasses import dataclass

from topicseg.errors import TopicsegError
from topicseg.study import config as shape

NONE = "none"


def training_of(config: shape.Config) -> shape.Training:
    training = config.training
    if training is None:
        raise TopicsegError("The config has no key `training`. Copy it from config.yaml.")
    learned = {*training.cue, *training.settings, *training.unrelated, *training.word_vectors}
    learned.update(training.titles)
    if unknown := sorted({*learned, *training.unseen} - set(config.corpora)):
        raise TopicsegError(f"training: there is no corpus {unknown[0]}.")
    chosen_on = {name for names in training.left_out.values() for name in names}
    if seen := sorted(set(training.unseen) & (learned | chosen_on)):
        raise TopicsegError(f"training: {seen[0]} is unseen, so no other list may name it.")
    return training


def held_out(config: shape.Config, corpora: Iterable[str]) -> list[str]:
    """A document that shares a sentence with one of these is not trained on."""
    return sorted({name for corpus in corpora for name in config.corpora[corpus].without})


def unseen_methods(config: shape.Config) -> dict[str, shape.Segmenter]:
    """The benchmarked segmenters that need neither vectors nor dev documents."""
    return {
        name: entry
        for name, entry in config.segmenters.items()
        if entry.method and "benchmarks" in entry.experiments
        if entry.threshold != "dev" and not entry.vectors
    }


@dataclass(frozen=True)
class Training:
    cue: list[str]
    settings: list[str]
    unrelated: list[str]
    halves: list[list[str]]  # of the corpora, with each genre on one side
    credits: dict[str, str]

    @classmethod
    def of(cls, config: shape.Config, without: str) -> "Training":
        """`without` names a genre to leave out, or is "none"."""
        training = training_of(config)
        left_out = [] if without == NONE else training.left_out[without]
        cue, settings, unrelated = (
            [name for name in names if name not in left_out]
            for names in (training.cue, training.settings, training.unrelated)
        )
        sources = {n: config.sources.get(config.corpora[n].source or "") for n in cue + settings}
        credits = {name: f"{s.credit} ({s.licence})" for name, s in sources.items() if s}
        genres = [names for genre, names in training.left_out.items() if genre != without]
        first = [name for names in genres[::2] for name in names]
        halves = [first, [name for name in dict.fromkeys(cue + settings) if name not in first]]
        return cls(cue, settings, unrelated, halves, credits)

    @property
    def corpora(self) -> list[str]:
        return list(dict.fromkeys([*self.cue, *self.settings, *self.unrelated]))
