from pathlib import Path

from topicseg.study.analysis.tidy import read_frames
from topicseg.study.report.item import Item
from topicseg.study.report.paper import filled, typeset
from topicseg.study.report.render import save_items
from topicseg.study.report.style import use_style
from topicseg.study.runtime.job import start

inputs, outputs, params = start(snakemake)
templates, folder = Path(inputs.parts[0]).parent, Path(outputs[0])
estimates, effects = read_frames(inputs.estimates), read_frames(inputs.effects)
items = [Item(**item) for item in params.items]
use_style(params.style["width"], params.style["font_size"])
save_items(items, folder, estimates=estimates, effects=effects, methods=params.style["methods"])
source = filled(templates, folder, items, estimates, effects, params.about)
typeset(source, templates, folder / "report.html", folder / "paper.pdf")
