from pathlib import Path

from topicseg.report.page import provenance, render
from topicseg.storage import load_json, write_text
from topicseg.study.job import start

inputs, outputs, params = start(snakemake)
sections = [load_json(path, "section") for path in inputs.sections]
timings = Path(outputs[0]).parent.glob("timings/*/*.tsv")
sections.append(provenance(params.seeds, params.sources, timings))
write_text(outputs[0], render(Path(inputs.template), sections))
