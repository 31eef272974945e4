from topicseg.corpus import Corpus
from topicseg.storage import load_json, save_json
from topicseg.study.job import start
from topicseg.study.score_controlled import score

inputs, outputs, params = start(snakemake)
stored = {m: load_json(p, "cuts") for m, p in zip(params.methods, inputs.predictions, strict=True)}
save_json(outputs[0], "scores", score(Corpus.load(inputs.corpus).test, stored))
