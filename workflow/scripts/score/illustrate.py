from topicseg.io.storage import save_json
from topicseg.study.data.corpus import Corpus
from topicseg.study.predict.predictions import Predictions
from topicseg.study.predict.tuning import Tuned
from topicseg.study.runtime.job import start
from topicseg.study.score.illustrations import illustrate
from topicseg.study.vectors.files import load_vectors

inputs, outputs, params = start(snakemake)
corpus = Corpus.load(inputs.corpus)
document = corpus.test[0]
vectors = load_vectors(inputs.vectors, corpus)(document.units)
cuts = {name: Tuned.on(corpus.dev, Predictions.load(inputs[name])) for name in params.methods}
shown = illustrate(document, corpus.language, vectors, cuts, params.methods)
save_json(outputs[0], "scores", shown)
