from topicseg.features.concept_space import load_spaces
from topicseg.features.counts import TermCounts
from topicseg.storage import save_json
from topicseg.study.describe_concepts import describe
from topicseg.study.job import start

inputs, outputs, _ = start(snakemake)
save_json(
    outputs[0], "scores", describe(TermCounts.load(inputs.counts), load_spaces(inputs.spaces))
)
