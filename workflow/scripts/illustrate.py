from topicseg.storage import save_json
from topicseg.study.corpus import Corpus
from topicseg.study.illustrate import illustrate
from topicseg.study.job import start
from topicseg.study.predictions import Predictions
from topicseg.study.tuning import Tuned
from topicseg.study.vectors import load_vectors

inputs, outputs, params = start(snakemake)
corpus = Corpus.load(inputs.corpus)
document = corpus.test[0]
vectors = load_vectors(inputs.vectors, corpus)(document.units)
cuts = {name: Tuned.on(corpus.dev, Predictions.load(inputs[name])) for name in params.methods}
shown = illustrate(document, corpus.language, vectors, cuts, params.methods)
save_json(outputs[0], "scores", shown)
