from topicseg.features.concept_space import load_spaces
from topicseg.features.lsa import LsaSpace
from topicseg.study.data.corpus import Corpus
from topicseg.study.runtime.job import start
from topicseg.study.vectors.files import save_vectors
from topicseg.study.vectors.topic_model import TopicSpace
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
