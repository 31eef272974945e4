from topicseg.segmenters.default.weights import Weights
from topicseg.study.job import start
from topicseg.study.training.ablations import ablate, in_every_language, with_embeddings
from topicseg.study.training.loading import load_corpora, load_sample_vectors
from topicseg.study.training.outcomes import save_outcomes

inputs, outputs, params = start(snakemake)
weights, vectors = Weights.load(inputs.weights), load_sample_vectors(inputs.vectors)
corpora = load_corpora(inputs.corpora, inputs.held_out)
outcomes = list(ablate(weights, corpora))
for name, corpus in corpora.items():
    outcomes += in_every_language(weights, corpus)
    if name in params.embedded:
        outcomes += with_embeddings(weights, name, corpus, vectors)
save_outcomes(outputs[0], outcomes)
