"""Which corpora one training run reads."""

from dataclasses import dataclass

from topicseg.errors import TopicsegError
from topicseg.study.config import Config

NONE = "none"


@dataclass(frozen=True)
class Training:
    cue: list[str]
    held_out: list[str]  # a document that shares a sentence with these is not trained on
    settings: list[str]
    unrelated: list[str]
    scored: list[str]  # the corpora that were left out, to be scored
    credits: dict[str, str]

    @classmethod
    def of(cls, config: Config, without: str) -> "Training":
        if config.training is None:
            raise TopicsegError("The config has no key `training`. Copy it from config.yaml.")
        training, datasets = config.training, {**config.corpora, **config.cells}
        left_out = [] if without == NONE else training.left_out[without]
        cue, settings, unrelated = (
            [name for name in names if name not in left_out]
            for names in (training.cue, training.settings, training.unrelated)
        )
        if unknown := [name for name in cue + settings if name not in config.corpora]:
            raise TopicsegError(f"training: there is no corpus {unknown[0]}.")
        sources = {
            name: config.sources.get(config.corpora[name].source or "") for name in cue + settings
        }
        return cls(
            cue,
            [name for corpus in cue for name in config.corpora[corpus].without],
            settings,
            unrelated,
            [
                n
                for n in left_out
                if n in datasets and {"benchmarks", "corpus_quality"} & {*datasets[n].experiments}
            ],
            {name: f"{s.credit} ({s.licence})" for name, s in sources.items() if s},
        )
