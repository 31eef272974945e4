from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from topicseg.storage import damage_reported, load_json, save_json
from topicseg.study.corpus import Corpus
from topicseg.study.job import start

inputs, outputs, _ = start(snakemake)
units = Corpus.load(inputs.corpus).distinct_units
parses = {unit: p for path in inputs.donated for unit, p in load_json(path, "parses").items()}
if new := [unit for unit in units if unit not in parses]:
    from topicseg.features.syntax import content_depths  # spaCy takes seconds to load

    with TemporaryDirectory() as pipeline:
        with damage_reported(inputs.pipeline), ZipFile(inputs.pipeline) as archive:
            archive.extractall(pipeline)
        parses.update(zip(new, content_depths(new, Path(pipeline)), strict=True))
save_json(outputs[0], "parses", {unit: parses[unit] for unit in units})
