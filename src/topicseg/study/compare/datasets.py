"""Builds one of the study's corpora by name, exactly as the workflow does."""

from pathlib import Path

import pooch
import yaml

from topicseg.study.config import seeds
from topicseg.study.config.plan import Plan
from topicseg.study.config.schema import CELL_SHAPE, Config
from topicseg.study.data.corpus import Corpus
from topicseg.study.data.download import fetch
from topicseg.study.data.read_corpus import read_corpus
from topicseg.study.data.sources import load_files
from topicseg.study.data.variants.cells import build_cell
from topicseg.study.runtime.lay_out import workflow_folder


def shipped_config() -> Config:
    paths = (workflow_folder() / name for name in ("workflow/sources.yaml", "config.yaml"))
    sources, settings = (yaml.safe_load(path.read_bytes()) for path in paths)
    return Config.model_validate(sources | settings)


def build_dataset(config: Config, name: str, downloads: Path | None) -> Corpus:
    """Build a dataset. Its source is downloaded once, into `downloads` or the user's cache."""
    plan = Plan(config)
    text = plan.texts[plan.origin(name)]
    source = str(text.source)
    archive = (downloads or pooch.os_cache("topicseg")) / f"{source}.zip"
    if not archive.exists():
        fetch(source, config.sources[source], archive, **config.downloads.model_dump())
    files = load_files(archive, text.files)
    corpus = read_corpus(files, reader=text.reader, language=text.language, params=text.params)
    if name not in config.cells:
        return corpus
    shape = config.cells[name].model_dump(include=CELL_SHAPE)
    return build_cell(corpus, seeds=range(seeds.of_cells(config)), **shape)
