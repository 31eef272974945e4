from pathlib import Path

from topicseg.io.storage import save_json
from topicseg.study.report.load_results import load_results
from topicseg.study.report.section import save_figures, save_tables
from topicseg.study.report.style import use_style
from topicseg.study.runtime.job import start
from topicseg.study.setup import Setup

inputs, outputs, params = start(snakemake, reads_many=True)
setup, results_folder = Setup(**params.setup), Path(outputs.section).parents[1]
if style := params.style:
    use_style(style["width"], style["font_size"])
    section = save_figures(
        setup, load_results(inputs, setup, style["methods"]), results_folder / "figures"
    )
else:
    section = save_tables(setup, load_results(inputs, setup), results_folder / "tables")
save_json(outputs.section, "section", section)
