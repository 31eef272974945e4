from topicseg.corpus import Corpus
from topicseg.storage import load_arrays, save_json
from topicseg.study.job import start
from topicseg.study.score_themes import score

inputs, outputs, params = start(snakemake)
paths = zip(params.methods, inputs.predictions, strict=True)
stored = {method: load_arrays(path, "themes") for method, path in paths}
orders = load_arrays(inputs.orders, "orders")[1]
save_json(outputs[0], "scores", score(Corpus.load(inputs.corpus), orders, stored))
