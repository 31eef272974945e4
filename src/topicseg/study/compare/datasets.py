"""One of the study's corpora by name, built as the workflow builds it."""

from pathlib import Path

import pooch
import yaml

from topicseg.study import seeds
from topicseg.study.config import CELL_SHAPE, Config
from topicseg.study.corpus import Corpus
from topicseg.study.download import fetch
from topicseg.study.layout import workflow_folder
from topicseg.study.plan import Plan
from topicseg.study.reading import read_corpus
from topicseg.study.sources import load_files
from topicseg.study.variants.cells import build_cell


def shipped_config() -> Config:
    paths = (workflow_folder() / name for name in ("workflow/sources.yaml", "config.yaml"))
    sources, settings = (yaml.safe_load(path.read_bytes()) for path in paths)
    return Config.model_validate(sources | settings)


def build_dataset(config: Config, name: str, downloads: Path | None) -> Corpus:
    """Its source is downloaded once, into `downloads` or the user's cache."""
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
