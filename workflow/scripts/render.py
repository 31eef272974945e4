from pathlib import Path

from topicseg.storage import save_json
from topicseg.study.gathering import gather
from topicseg.study.job import start
from topicseg.study.report.section import save_figures, save_tables
from topicseg.study.report.style import use_style
from topicseg.study.setup import Setup

inputs, outputs, params = start(snakemake, gathers=True)
setup, results_folder = Setup(**params.setup), Path(outputs.section).parents[1]
if style := params.style:
    use_style(style["width"], style["font_size"])
    section = save_figures(
        setup, gather(inputs, setup, style["methods"]), results_folder / "figures"
    )
else:
    section = save_tables(setup, gather(inputs, setup), results_folder / "tables")
save_json(outputs.section, "section", section)
