from topicseg.corpus import Corpus
from topicseg.features.lsa import LsaSpace
from topicseg.study.job import start
from topicseg.study.vectors import background_counts, save_vectors
from topicseg.text.terms import terms

inputs, outputs, params = start(snakemake)
corpus = Corpus.load(inputs.corpus)
space = LsaSpace.fit(background_counts(inputs.background, params.dev_only), params.dimensions, 0)
save_vectors(outputs[0], space.project(terms(corpus.distinct_units, corpus.language)))
