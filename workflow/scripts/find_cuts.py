from topicseg.methods import load
from topicseg.study.corpus import Corpus
from topicseg.study.exchange import import_cuts
from topicseg.study.external import external_segmenter
from topicseg.study.job import start
from topicseg.study.predict_cuts import Runner, predict
from topicseg.study.vectors import load_vectors
from topicseg.text.terms import Tokeniser

inputs, outputs, params = start(snakemake)
corpus = Corpus.load(inputs.corpus)
if params.file:
    predictions = import_cuts(params.file, corpus)
else:
    if params.function:
        segmenter = external_segmenter(params.function, corpus.dev, params.thresholds)
    else:
        segmenter = load("segmenters", params.method)
    vectors = load_vectors(inputs.vectors, corpus) if inputs.vectors else None
    runner = Runner(segmenter, Tokeniser(corpus.language), params.params, vectors)
    predictions = predict(
        corpus, runner, sweeps=params.sweeps, seeds=params.seeds, tune=params.tune
    )
predictions.save(outputs[0])
