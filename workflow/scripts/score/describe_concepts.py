from topicseg.features.concept_space import load_spaces
from topicseg.features.counts import TermCounts
from topicseg.io.storage import save_json
from topicseg.study.runtime.job import start
from topicseg.study.score.concepts import describe

inputs, outputs, _ = start(snakemake)
save_json(
    outputs[0], "scores", describe(TermCounts.load(inputs.counts), load_spaces(inputs.spaces))
)
