from topicseg.corpus import Corpus
from topicseg.features.concept_space import ConceptSpace
from topicseg.study.job import start
from topicseg.study.vectors import background_counts, save_vectors
from topicseg.text.terms import terms

inputs, outputs, params = start(snakemake)
corpus = Corpus.load(inputs.corpus)
counts = background_counts(inputs.background, params.dev_only)
space = ConceptSpace.learn(counts, term_vectors="lsa", max_concepts=1000)
save_vectors(outputs[0], space.project(terms(corpus.distinct_units, corpus.language)))
