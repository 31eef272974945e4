from topicseg.io.storage import save_json
from topicseg.study.data.corpus import Corpus
from topicseg.study.runtime.job import start
from topicseg.training.holdout.scoring import save_outcomes, score_unseen

inputs, outputs, params = start(snakemake)
name = snakemake.wildcards.dataset
outcomes, forecasts = score_unseen(name, Corpus.load(inputs.corpus), params.methods)
save_outcomes(outputs.outcomes, outcomes)
save_json(outputs.forecasts, "forecasts", forecasts)
