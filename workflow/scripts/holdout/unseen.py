from topicseg.io.storage import atomic, write_text
from topicseg.study.report.style import use_style
from topicseg.study.runtime.job import start
from topicseg.training.holdout import tables
from topicseg.training.holdout.scoring import load_forecasts, load_outcomes

inputs, outputs, params = start(snakemake)
write_text(outputs.table, tables.unseen(load_outcomes(inputs.outcomes), params.methods))
use_style(params.style["width"], params.style["font_size"])
figure, points = tables.reliability(load_forecasts(inputs.forecasts, params.forecaster))
with atomic(outputs.figure) as scratch:
    figure.savefig(scratch, format="png")
write_text(outputs.points, points.round(3).to_csv(index=False))
