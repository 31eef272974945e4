from topicseg.features.concept_space import load_spaces
from topicseg.features.lsa import LsaSpace
from topicseg.study.corpus import Corpus
from topicseg.study.job import start
from topicseg.study.rivals.topic_model import TopicSpace
from topicseg.study.vectors import save_vectors
from topicseg.text.terms import terms

inputs, outputs, _ = start(snakemake)
corpus = Corpus.load(inputs.corpus)
if snakemake.wildcards.kind == "lsa":
    space = LsaSpace.load(inputs.space)
elif snakemake.wildcards.kind == "topics":
    space = TopicSpace.load(inputs.space)
else:
    space = load_spaces(inputs.space)[0]
save_vectors(outputs[0], space.project(terms(corpus.distinct_units, corpus.language)))
