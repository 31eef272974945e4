from importlib import import_module
from pathlib import Path

import yaml

from topicseg.report.results import Results
from topicseg.storage import load_json
from topicseg.study.job import start

inputs, outputs, params = start(snakemake)
paths = iter(inputs.scores)
scores = {
    folder: {dataset: load_json(next(paths), "scores") for dataset in datasets}
    for folder, datasets in params.reads.items()
}
published = yaml.safe_load(Path(inputs.published).read_bytes())
results = Results(scores, params.datasets, published, params.thesaurus)
section = import_module(params.module).build(results, params.name)
section.save(Path(outputs.section).parents[1], outputs.section)
