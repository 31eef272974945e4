"""Works out what the planned methods depend on, and what can do without a failed download."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from topicseg.core.errors import TopicsegError
from topicseg.study.config.plan import Plan
from topicseg.study.config.schema import Config
from topicseg.study.data.sources import EARLY
from topicseg.study.setup import CONTROLLED

# --- Works out which downloads, parses, vectors and spaces the planned methods depend on.

PIPELINES = {"en": "en_core_web_sm", "fr": "fr_core_news_sm"}
LEXICON_SOURCES = {"en": ["roget"], "fr": ["roget", "apertium_fra_eng", "wiktionary_wordnet"]}
MODEL = "minilm"
PARSED = ("roget", "roget_flat")
_DEV = ".dev"


class BackgroundCorpus(NamedTuple):
    """A corpus whose text a space, such as LSA, is fitted on."""

    corpus: str
    dev_only: bool


def background_corpora(background: str) -> list[BackgroundCorpus]:
    return [
        BackgroundCorpus(part.removesuffix(_DEV), part.endswith(_DEV))
        for part in background.split("+")
    ]


@dataclass(frozen=True)
class Dependencies:
    plan: Plan

    def vectors(self, dataset: str, segmenter: str) -> str | None:
        kind = self.plan.config.segmenters[segmenter].vectors
        has_thesaurus = self.plan.config.thesaurus and self.plan.language(dataset) in PIPELINES
        return "concepts" if kind in PARSED and not has_thesaurus else kind

    def background(self, dataset: str) -> str:
        """Name the text that a dataset's spaces are fitted on, such as "brown+clinical.dev".

        The dataset's own corpus gives only its dev documents.
        """
        origin = self.plan.origin(dataset)
        names = self.plan.config.corpora[origin].background or [origin]
        return "+".join(name + _DEV if name == origin else name for name in names)

    def held_out(self, background: str) -> list[str]:
        """Return the corpora whose sentences must stay out of a background."""
        corpora = self.plan.config.corpora
        return [
            name for part in background_corpora(background) for name in corpora[part.corpus].without
        ]

    @cached_property
    def _vectors_in_use(self) -> list[tuple[str, str | None]]:
        return [(d, self.vectors(d, method)) for d, method in self.plan.pairs("cuts")]

    def using(self, *kinds: str) -> list[str]:
        return list(dict.fromkeys(d for d, kind in self._vectors_in_use if kind in kinds))

    def reusable(self, dataset: str, *kinds: str) -> list[str]:
        """List the dataset, if the run has one, whose parses or embeddings this one can reuse."""
        is_variant = dataset.endswith(CONTROLLED)
        entry = self.plan.entry(dataset)
        donor = self.plan.origin(dataset) if is_variant else entry.shares_sentences_with
        return [donor] if donor and donor != dataset and donor in self.using(*kinds) else []

    @property
    def sources(self) -> list[str]:
        """Return the downloads that the whole study needs."""
        plan = self.plan
        texts = {plan.origin(dataset) for dataset, _ in plan.pairs()}
        for background in map(self.background, self.using("lsa", "concepts", "topics")):
            texts.update(
                (part.corpus for part in background_corpora(background)), self.held_out(background)
            )
        needed = {plan.texts[name].source for name in texts}
        for language in map(plan.language, self.using(*PARSED)):
            needed |= {PIPELINES[language], *LEXICON_SOURCES[language]}
        finders = (plan.config.finders[name] for _, name in plan.pairs("themes"))
        if self.using("embeddings") or any(finder.embeddings for finder in finders):
            needed.add(MODEL)
        return [name for name in plan.config.sources if name in needed]


# --- Lets the study finish without an optional source that cannot be downloaded.
#
# Snakemake plans every job before it runs one. So an optional source is fetched as the run starts
# and, if that fails, the same command starts again with a plan that does without it.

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
