"""Checks the config's key `training`, and chooses the corpora of each training run."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict

from topicseg.core.errors import TopicsegError, about
from topicseg.study.config import schema
from topicseg.study.config.validation import checked

# --- The corpora that one training run reads.


@dataclass(frozen=True)
class TrainingRun:
    cue: list[str]
    settings: list[str]
    unrelated: list[str]
    halves: list[list[str]]  # two groups of corpora, with each genre in one of them
    credits: dict[str, str]

    @property
    def corpora(self) -> list[str]:
        return list(dict.fromkeys([*self.cue, *self.settings, *self.unrelated]))


# --- The schema and its checks.

NONE = "none"


class Training(BaseModel):
    model_config = ConfigDict(extra="forbid")
    cue: list[str]
    settings: list[str]
    unrelated: list[str]
    word_vectors: list[str] = []
    titles: list[str] = []
    probe: list[str] = []
    other_languages: dict[str, list[str]] = {}
    left_out: dict[str, list[str]] = {}
    unseen: list[str] = []


def training_of(config: schema.Config) -> Training:
    with about("training"):
        training = checked(Training, config.training)
    learned = {*training.cue, *training.settings, *training.unrelated, *training.word_vectors}
    learned.update(training.titles, training.probe, *training.other_languages.values())
    if unknown := sorted({*learned, *training.unseen} - set(config.corpora)):
        raise TopicsegError(f"training: there is no corpus {unknown[0]}.")
    chosen_on = {name for names in training.left_out.values() for name in names}
    texts = {name: (c.source, c.files) for name, c in config.corpora.items()}
    unseen = [texts[name] for name in training.unseen]  # under whatever name
    if seen := sorted(name for name in learned | chosen_on if texts.get(name) in unseen):
        raise TopicsegError(f"training: {seen[0]} is unseen, so no other list may name it.")
    return training


def held_out(config: schema.Config, corpora: Iterable[str]) -> list[str]:
    """List the corpora whose scored sentences must stay out of training."""
    return sorted({name for corpus in corpora for name in config.corpora[corpus].without})


def unseen_methods(config: schema.Config) -> dict[str, schema.Segmenter]:
    """Return the benchmarked segmenters that are cheap, and need neither vectors nor dev."""
    return {
        name: entry
        for name, entry in config.segmenters.items()
        if entry.method and "benchmarks" in entry.experiments
        if entry.threshold != "dev" and not (entry.vectors or entry.committed)
    }


def training_run(config: schema.Config, without: str) -> TrainingRun:
    """Choose the corpora of a run that leaves out the genre `without`, which may be "none"."""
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
    return TrainingRun(cue, settings, unrelated, halves, credits)


def genres_of(config: schema.Config) -> dict[str, list[str]]:
    """Return the corpora that are scored when each genre is left out of training."""
    left_out = training_of(config).left_out
    return {
        genre: [name for name in left_out[genre] if name in config.corpora] for genre in left_out
    }
