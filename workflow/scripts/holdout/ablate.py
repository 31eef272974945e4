from topicseg.segmenters.default.weights import Weights
from topicseg.study.runtime.job import start
from topicseg.training.holdout.scoring import (
    ablate,
    in_every_language,
    save_outcomes,
    with_embeddings,
)
from topicseg.training.samples import load_corpora, load_sample_vectors

inputs, outputs, params = start(snakemake)
weights, vectors = Weights.load(inputs.weights), load_sample_vectors(inputs.vectors)
corpora = load_corpora(inputs.corpora, inputs.held_out)
outcomes = list(ablate(weights, corpora))
for name, corpus in corpora.items():
    outcomes += in_every_language(weights, corpus)
    if name in params.embedded:
        outcomes += with_embeddings(weights, name, corpus, vectors)
save_outcomes(outputs[0], outcomes)
