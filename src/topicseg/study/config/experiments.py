"""The built-in experiments. Each that has tables or figures is a target of its name."""

from typing import NamedTuple

from topicseg.study.setup import Task


class Experiment(NamedTuple):
    title: str
    task: Task | None = None  # what its methods do, if it runs any
    reads: tuple[str, ...] = ()  # the other experiments that its effects or tables need
    as_paper: bool = False  # it also scores by Labadié and Prince's conventions
    curves: bool = False  # it keeps precision–recall curves


_THEME_CHOICES = ("theme_ablations", "corpus_filters", "paragraphs", "short_texts")
EXPERIMENTS = {
    "concept_space": Experiment("The concepts that X-means finds"),
    "themes": Experiment("Caillet et al.", "themes", ("concept_space",), curves=True),
    "corpus_quality": Experiment("Labadié and Prince", "cuts", as_paper=True, curves=True),
    "transeg_settings": Experiment("Transeg's window and threshold", "cuts", as_paper=True),
    "illustrations": Experiment("Transeg's score around the gold cuts"),
    "reproduction": Experiment("Each claim as published", reads=("themes", "corpus_quality")),
    "claims": Experiment(
        "The verdicts on each claim",
        reads=("themes", *_THEME_CHOICES, "corpus_quality", "controlled", "benchmarks"),
    ),
    "controlled": Experiment("Order, mixing, noise and length, one at a time", "cuts"),
    "real_noise": Experiment("Real and synthetic noise", reads=("benchmarks", "controlled")),
    "benchmarks": Experiment("The leaderboard of segmenters", "cuts", curves=True),
    "theme_rivals": Experiment(
        "Today's theme finders", "themes", ("themes", "paragraphs", "short_texts")
    ),
    "paragraphs": Experiment("Themes of real paragraphs", "themes"),
    "short_texts": Experiment("Themes of one-line texts", "themes"),
    "theme_ablations": Experiment("Other settings of the theme finders", "themes"),
    "corpus_filters": Experiment("Other filters for Caillet's collections", "themes"),
    "segmenter_ablations": Experiment("Other settings of C99 and Transeg", "cuts"),
}
REPRODUCE = ("themes", "corpus_quality", "transeg_settings", "illustrations", "reproduction")
