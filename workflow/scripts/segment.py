from topicseg.corpus import Corpus
from topicseg.methods import load
from topicseg.segmenters.base import Passage, run
from topicseg.segmenters.external import external_segmenter
from topicseg.storage import save_json
from topicseg.study.job import start
from topicseg.study.predict_cuts import predict
from topicseg.study.vectors import load_vectors

inputs, outputs, params = start(snakemake)
corpus, entry = Corpus.load(inputs.corpus), params.segmenter
vectors = load_vectors(inputs.vectors, corpus) if inputs.vectors else lambda _: None
method, function = entry["method"], entry["function"]
segmenter = external_segmenter(function) if function else load("segmenters", method)


def analyse(units, seed):
    return run(segmenter, Passage(units, corpus.language, vectors(units), seed), **entry["params"])


protocol = {"protocol": params.protocol, "threshold": entry["threshold"], "seeds": params.seeds}
save_json(outputs[0], "cuts", predict(corpus, analyse, **protocol))
