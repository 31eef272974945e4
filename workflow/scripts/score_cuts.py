from topicseg.errors import about
from topicseg.study.corpus import Corpus
from topicseg.study.external import external_metric
from topicseg.study.job import start
from topicseg.study.predictions import Predictions
from topicseg.study.score_cuts import Scorer

inputs, outputs, params = start(snakemake)
stored = {method: Predictions.load(inputs[f"by_{method}"]) for method in params.methods}
metrics = {name: external_metric(function) for name, function in params.metrics.items()}
scorer = Scorer(Corpus.load(inputs.corpus), params.as_paper, params.controlled, metrics)
with about(snakemake.wildcards.dataset):
    scorer.score(stored, curves=params.curves).save(outputs[0])
