import sys
from pathlib import Path

from topicseg.study.analysis.tidy import read_frames
from topicseg.study.report.item import Item
from topicseg.study.report.paper import filled, typeset
from topicseg.study.runtime import manifest
from topicseg.study.runtime.job import start

inputs, outputs, params = start(snakemake)
templates, page = Path(inputs.parts[0]).parent, Path(outputs.page)
frames = read_frames(inputs.estimates), read_frames(inputs.effects)
items = [Item(**item) for item in params.items]
typeset(filled(templates, page.parent, items, *frames, params.about), templates, page, outputs.pdf)
if params.manifest:
    for path in manifest.update(page.parent, params.manifest):
        print(f"Removed {path}, which this config does not make.", file=sys.stderr)
