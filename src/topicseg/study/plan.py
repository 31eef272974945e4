"""What a config asks for: which methods meet which datasets, and what each pair needs."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

from topicseg.methods import module_name
from topicseg.study.config import Config, Corpus, LinearExperiment, Text, ThemeExperiment
from topicseg.study.sources import matches

THEME_EXPERIMENTS = get_args(ThemeExperiment)
LINEAR_EXPERIMENTS = get_args(LinearExperiment)
EXPERIMENTS = tuple(dict.fromkeys(("themes", *LINEAR_EXPERIMENTS, *THEME_EXPERIMENTS)))
OPTIONAL = ("theme_embeddings",)
CONTROLLED = ".controlled"
PIPELINES = {"en": "en_core_web_sm", "fr": "fr_core_news_sm"}
LEXICON_SOURCES = {"en": ["roget"], "fr": ["roget", "apertium_fra_eng", "wiktionary_wordnet"]}
MODEL = "minilm"


@dataclass(frozen=True)
class Plan:
    config: Config

    @cached_property
    def texts(self) -> dict[str, Text]:
        return {**self.config.collections, **self.config.corpora}

    def entry(self, dataset: str) -> Any:
        return {**self.texts, **self.config.cells}[dataset.removesuffix(CONTROLLED)]

    def origin(self, dataset: str) -> str:
        """The corpus that a dataset is, or is built from."""
        return getattr(self.entry(dataset), "corpus", dataset.removesuffix(CONTROLLED))

    def language(self, dataset: str) -> str:
        return self.texts[self.origin(dataset)].language

    def datasets(self, experiment: str) -> list[str]:
        suffix = CONTROLLED if experiment == "controlled" else ""
        return [
            name + suffix
            for name in {**self.texts, **self.config.cells}
            if experiment in self.entry(name).experiments
            and name in (self.config.only or [name])
            and self.methods(experiment, name)
        ]

    def methods(self, experiment: str, dataset: str) -> list[str]:
        is_themes = experiment in THEME_EXPERIMENTS
        entries: dict[str, Any] = self.config.finders if is_themes else self.config.segmenters
        english = self.language(dataset) == "en"
        return [
            name
            for name, entry in entries.items()
            if experiment in entry.experiments
            and (english or getattr(entry, "vectors", None) != "embeddings")
        ]

    @property
    def experiments(self) -> list[str]:
        """Those of the whole study."""
        return [e for e in EXPERIMENTS if self.datasets(e) and e not in OPTIONAL]

    def pairs(self, *experiments: str) -> list[tuple[str, str]]:
        """The datasets and methods that meet in these experiments of the whole study."""
        chosen = (e for e in self.experiments if e in experiments or not experiments)
        found = ((d, m) for e in chosen for d in self.datasets(e) for m in self.methods(e, d))
        return list(dict.fromkeys(found))

    def local_files(self, name: str) -> dict[str, str]:
        """A corpus on disk, as its files' names and paths."""
        text = self.texts[name]
        if not text.path:
            return {}
        root = Path(text.path)
        if root.is_file():
            return {root.name: str(root)}
        found = {p.relative_to(root).as_posix(): p for p in sorted(root.rglob("*")) if p.is_file()}
        visible = (name for name in found if "/." not in f"/{name}")
        return {name: str(found[name]) for name in visible if matches(name, text.files)}

    def finder_seeds(self, finder: str) -> int:
        entry = self.config.finders[finder]
        if not entry.seeded:
            return 1
        is_main = "themes" in entry.experiments
        return self.config.seeds if is_main else min(self.config.seeds, self.config.ablation_seeds)

    def space_seeds(self, space: str) -> int:
        users = (name for name, finder in self.config.finders.items() if finder.concepts == space)
        return max(map(self.finder_seeds, users), default=self.config.seeds)

    def vectors(self, dataset: str, segmenter: str) -> str | None:
        kind = self.config.segmenters[segmenter].vectors
        has_thesaurus = self.config.thesaurus and self.language(dataset) in PIPELINES
        return "concepts" if kind in ("roget", "roget_flat") and not has_thesaurus else kind

    def segmenter_module(self, segmenter: str) -> str:
        entry = self.config.segmenters[segmenter]
        if entry.function:
            return entry.function.rpartition(":" if ":" in entry.function else ".")[0]
        return module_name("segmenters", str(entry.method))

    def background(self, dataset: str) -> dict[str, bool]:
        """The corpora to fit spaces on, and for each whether only its dev documents may serve."""
        origin = self.origin(dataset)
        return {name: name == origin for name in self.config.corpora[origin].background or [origin]}

    def _using(self, *kinds: str) -> list[str]:
        pairs = self.pairs(*LINEAR_EXPERIMENTS)
        return list(dict.fromkeys(d for d, method in pairs if self.vectors(d, method) in kinds))

    @cached_property
    def parsed(self) -> list[str]:
        return self._using("roget", "roget_flat")

    @property
    def sources(self) -> list[str]:
        """The downloads that the whole study needs."""
        texts = {self.origin(dataset) for dataset, _ in self.pairs()}
        texts.update(*map(self.background, self._using("lsa", "concepts")))
        needed = {self.texts[name].source for name in texts}
        for language in map(self.language, self.parsed):
            needed |= {PIPELINES[language], *LEXICON_SOURCES[language]}
        needed.add(MODEL if self._using("embeddings") else None)
        return [name for name in self.config.sources if name in needed]

    @property
    def paper_space(self) -> str | None:
        """The concept space that Caillet's descriptive tables are about."""
        main = (f.concepts for f in self.config.finders.values() if "themes" in f.experiments)
        return next(filter(None, main), None)

    def earlier_parses(self, dataset: str) -> list[str]:
        """The datasets before this one that share sentences with it, whose parses it reuses."""

        def family(name: str) -> tuple[object, float]:
            corpus: Corpus = self.config.corpora[self.origin(name)]
            return corpus.source or self.origin(name), getattr(self.entry(name), "noise", 0)

        before = self.parsed[: self.parsed.index(dataset)] if dataset in self.parsed else []
        return [name for name in before if family(name) == family(dataset)]

    def protocol(self, dataset: str) -> str:
        if dataset.endswith(CONTROLLED):
            return "controlled"
        return "cell" if dataset in self.config.cells else "benchmark"

    def stand_in(self, dataset: str) -> str | None:
        return self.entry(dataset).stands_in_for or self.entry(self.origin(dataset)).stands_in_for
