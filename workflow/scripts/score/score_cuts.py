from topicseg.core.errors import about
from topicseg.study.data.corpus import Corpus
from topicseg.study.predict.predictions import Predictions
from topicseg.study.predict.user_functions import external_metric
from topicseg.study.runtime.job import start
from topicseg.study.runtime.watched_files import watch
from topicseg.study.score.cuts import CutScorer

inputs, outputs, params = start(snakemake)
watch(snakemake)
stored = {method: Predictions.load(inputs[f"by_{method}"]) for method in params.methods}
metrics = {name: external_metric(function) for name, function in params.metrics.items()}
scorer = CutScorer(Corpus.load(inputs.corpus), params.as_paper, params.controlled, metrics)
with about(snakemake.wildcards.dataset):
    scorer.score(stored, curves=params.curves).save(outputs[0])
