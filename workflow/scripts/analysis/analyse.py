from importlib import import_module

from topicseg.study.analysis import estimates
from topicseg.study.analysis.estimates import load_published
from topicseg.study.analysis.scores import by_score
from topicseg.study.analysis.tidy import write_checked_frame
from topicseg.study.runtime.job import start
from topicseg.study.score.frame import load_parts
from topicseg.study.setup import Setup

inputs, outputs, params = start(snakemake)
setup, scores = Setup(**params.setup), {}
parts = load_parts(inputs, setup.datasets)
for (_, corpus), part in parts.items():
    scores |= by_score(corpus, part.frame)
analyser, published = import_module(params.module).analyse, load_published(inputs.published)
experiment = snakemake.wildcards.experiment
frames = estimates.overall(experiment, analyser, scores, setup, published, parts)
write_checked_frame(frames[0], outputs.estimates)
write_checked_frame(frames[1], outputs.effects)
