from topicseg.features.concept_space import ConceptSpace, save_spaces
from topicseg.features.counts import TermCounts
from topicseg.study.runtime.job import start

inputs, outputs, params = start(snakemake)
counts = TermCounts.load(inputs[0])
spaces = [ConceptSpace.learn(counts, seed=seed, **params.space) for seed in range(params.seeds)]
save_spaces(outputs[0], spaces)
