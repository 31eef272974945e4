from topicseg.features.concept_space import ConceptSpace, save_spaces
from topicseg.features.lsa import LsaSpace
from topicseg.study.data.corpus import Corpus
from topicseg.study.runtime.job import start
from topicseg.study.vectors.background import background_counts
from topicseg.study.vectors.topic_model import TopicSpace

inputs, outputs, params = start(snakemake)
background_corpora, held_out = (
    list(map(Corpus.load, paths)) for paths in (inputs.background_corpora, inputs.held_out)
)
counts = background_counts(background_corpora, params.dev_only, held_out)
if snakemake.wildcards.kind == "lsa":
    LsaSpace.fit(counts, params.dimensions, 0).save(outputs[0])
elif snakemake.wildcards.kind == "topics":
    TopicSpace.fit(counts).save(outputs[0])
else:
    save_spaces(outputs[0], [ConceptSpace.learn(counts, term_vectors="lsa", max_concepts=1000)])
