from topicseg.storage import save_json
from topicseg.study.corpus import Corpus
from topicseg.study.job import start
from topicseg.study.training.outcomes import save_outcomes
from topicseg.study.training.unseen import score_unseen

inputs, outputs, params = start(snakemake)
name = snakemake.wildcards.dataset
outcomes, forecasts = score_unseen(name, Corpus.load(inputs.corpus), params.methods)
save_outcomes(outputs.outcomes, outcomes)
save_json(outputs.forecasts, "forecasts", forecasts)
