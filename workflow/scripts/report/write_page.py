from pathlib import Path

from topicseg.io.storage import load_json, write_text
from topicseg.study.report.load_results import input_key
from topicseg.study.report.page import provenance, render, section_of
from topicseg.study.runtime.job import start
from topicseg.study.setup import Setup

inputs, outputs, params = start(snakemake)
sections = []
for name in params.sections:
    paths = (inputs.get(input_key(name, kind)) for kind in ("tables", "figures"))
    sections.append(section_of(name, *(path and load_json(path, "section") for path in paths)))
timings = Path(outputs[0]).parent.glob("timings/*/*.tsv")
sections.append(provenance(params.seeds, params.sources, timings))
for page, path in outputs.items():
    html = render(Path(inputs.template), page, sections, Setup(**params.setup), params.notice)
    write_text(path, html)
