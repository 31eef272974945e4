from topicseg.corpus import Corpus
from topicseg.errors import about
from topicseg.storage import load_json, save_json
from topicseg.study.job import start
from topicseg.study.score_cuts import score

inputs, outputs, params = start(snakemake)
stored = {m: load_json(p, "cuts") for m, p in zip(params.methods, inputs.predictions, strict=True)}
documents = Corpus.load(inputs.corpus).test
with about(snakemake.wildcards.dataset):
    scores = score(documents, stored, as_paper=snakemake.wildcards.experiment == "corpus_quality")
save_json(outputs[0], "scores", scores)
