from topicseg.corpus import Corpus
from topicseg.storage import load_json, save_json
from topicseg.study.illustrate import illustrate
from topicseg.study.job import start
from topicseg.study.vectors import load_vectors

inputs, outputs, params = start(snakemake)
corpus = Corpus.load(inputs.corpus)
document = corpus.test[0]
vectors = load_vectors(inputs.vectors, corpus)(document.units)
cuts = {method: load_json(inputs[method], "cuts") for method in params.methods}
save_json(
    outputs[0], "scores", illustrate(document, corpus.language, vectors, cuts, params.methods)
)
