from pathlib import Path

from topicseg.storage import save_json
from topicseg.study.gathering import gather
from topicseg.study.job import start
from topicseg.study.report.section import save_tables
from topicseg.study.setup import Setup

inputs, outputs, params = start(snakemake, gathers=True)
setup, folder = Setup(**params.setup), Path(outputs.section).parents[1] / "tables"
save_json(outputs.section, "section", save_tables(setup, gather(inputs, setup), folder))
