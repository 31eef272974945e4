from pathlib import Path

from topicseg.storage import save_json
from topicseg.study.gathering import gather
from topicseg.study.job import start
from topicseg.study.report.section import save_figures
from topicseg.study.report.style import use_style
from topicseg.study.setup import Setup

inputs, outputs, params = start(snakemake, gathers=True)
use_style(params.style["width"], params.style["font_size"])
setup, folder = Setup(**params.setup), Path(outputs.section).parents[1] / "figures"
results = gather(inputs, setup, params.style["methods"])
save_json(outputs.section, "section", save_figures(setup, results, folder))
