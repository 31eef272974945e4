from topicseg.io.storage import load_json, save_json
from topicseg.study.data.corpus import Corpus
from topicseg.study.data.sources import unpacked
from topicseg.study.runtime.job import start

inputs, outputs, _ = start(snakemake)
units = Corpus.load(inputs.corpus).distinct_units
parses = {unit: p for path in inputs.reused for unit, p in load_json(path, "parses").items()}
if new := [unit for unit in units if unit not in parses]:
    from topicseg.study.vectors.thesaurus import content_depths  # spaCy takes seconds to load

    with unpacked(inputs.pipeline) as pipeline:
        parses.update(zip(new, content_depths(new, pipeline), strict=True))
save_json(outputs[0], "parses", {unit: parses[unit] for unit in units})
