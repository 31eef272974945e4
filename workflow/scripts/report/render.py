from pathlib import Path

from topicseg.study.analysis.tidy import all_scores, read_frames
from topicseg.study.report.item import Item
from topicseg.study.report.render import save_items
from topicseg.study.runtime.job import start
from topicseg.study.runtime.watched_files import watch
from topicseg.study.score.frame import load_parts

inputs, outputs, params = start(snakemake)
watch(snakemake)
save_items(
    [Item(**params.item)],
    Path(outputs[0]).parents[1],
    params.notice,
    estimates=read_frames(inputs.estimates),
    effects=read_frames(inputs.effects),
    scores=all_scores(load_parts(inputs, params.scored)),
)
