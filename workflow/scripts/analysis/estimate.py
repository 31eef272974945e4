from importlib import import_module

from topicseg.study.analysis import estimates
from topicseg.study.analysis.estimates import load_published
from topicseg.study.analysis.scores import by_score
from topicseg.study.analysis.tidy import write_checked_frame
from topicseg.study.runtime.job import start
from topicseg.study.score.frame import DatasetScores
from topicseg.study.setup import Setup

inputs, outputs, params = start(snakemake)
corpus, part = snakemake.wildcards.dataset, DatasetScores.load(inputs.scores)
frames = estimates.of_corpus(
    snakemake.wildcards.experiment,
    import_module(params.modules[0]).analyse_corpus if params.modules else None,
    corpus,
    by_score(corpus, part.frame),
    part.metadata["estimates"],
    Setup(**params.setup),
    load_published(inputs.published),
)
write_checked_frame(frames[0], outputs.estimates)
write_checked_frame(frames[1], outputs.effects)
