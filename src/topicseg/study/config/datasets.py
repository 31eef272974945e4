"""Builds a dataset by name in one process, exactly as the workflow's jobs do."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import yaml

from topicseg.core.errors import PROGRESS
from topicseg.study.config.plan import Plan
from topicseg.study.config.schema import CELL_SHAPE, Config, CorpusEntry, TextEntry, seeds_of_cells
from topicseg.study.data.arrange import build_cell
from topicseg.study.data.corpus import Corpus
from topicseg.study.data.download import fetch
from topicseg.study.data.read_corpus import read_corpus, read_path
from topicseg.study.data.sources import load_files
from topicseg.study.predict.user_functions import Labelled, labelled
from topicseg.study.runtime.lay_out import workflow_folder
from topicseg.study.vectors.background import scored_sentences, shares_a_sentence


def _shipped(name: str) -> dict:
    return yaml.safe_load((workflow_folder() / name).read_bytes())


def shipped_config() -> Config:
    return Config.model_validate(_shipped("workflow/sources.yaml") | _shipped("config.yaml"))


def _read(config: Config, text: TextEntry, downloads: Path) -> Corpus:
    PROGRESS.info(f"from {text.source or text.path}")
    reading = text.model_dump(include={"reader", "language", "params"})
    if text.path:
        return read_path(text.path, files=text.files, **reading)
    if not (archive := downloads / f"{text.source}.zip").exists():
        source = config.sources[str(text.source)]
        fetch(str(text.source), source, archive, **config.downloads.model_dump())
    return read_corpus(load_files(archive, text.files), **reading)


def build_dataset(config: Config, name: str, downloads: Path) -> Corpus:
    """Build a dataset. Its source is downloaded once, into `downloads`."""
    plan = Plan(config)
    corpus = _read(config, plan.texts[plan.origin(name)], downloads)
    if name not in config.cells:
        return corpus
    shape = config.cells[name].model_dump(include=CELL_SHAPE)
    return build_cell(corpus, seeds=range(seeds_of_cells(config)), **shape)


def training_documents(downloads: Path, own_corpora: Sequence[Corpus] = ()) -> list[Labelled]:
    """Return the English documents of the licensed training corpora.

    Those that share a sentence with one of `own_corpora`, or with a benchmark of the same source,
    are left out.
    """
    config, training = shipped_config(), _shipped("workflow/training.yaml")
    entries = [CorpusEntry(**training["corpora"][name]) for name in training["training"]["cue"]]
    english = [entry for entry in entries if entry.language == "en"]
    benchmarks = (build_dataset(config, name, downloads) for e in english for name in e.without)
    documents = (d for corpus in (*benchmarks, *own_corpora) for d in corpus.documents)
    asked = scored_sentences([Corpus("en", tuple(replace(d, dev=False) for d in documents))])
    return [
        labelled(document)
        for entry in english
        for document in _read(config, entry, downloads).documents
        if document.tags.get("language", "en") == "en"
        and not shares_a_sentence(document.units, asked)
    ]
