from topicseg.storage import load_arrays
from topicseg.study.corpus import Corpus
from topicseg.study.external import external_metric
from topicseg.study.job import start
from topicseg.study.score_themes import Scorer

inputs, outputs, params = start(snakemake)
stored = {method: load_arrays(inputs[f"by_{method}"], "themes") for method in params.methods}
metrics = {name: external_metric(function) for name, function in params.metrics.items()}
orders = load_arrays(inputs.orders, "orders")[1]
Scorer(Corpus.load(inputs.corpus), orders, metrics).score(stored).save(outputs[0])
