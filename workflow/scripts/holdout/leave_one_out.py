from topicseg.io.storage import write_text
from topicseg.study.runtime.job import start
from topicseg.training.holdout import tables
from topicseg.training.holdout.scoring import load_outcomes

inputs, outputs, params = start(snakemake)
outcomes = load_outcomes(inputs.outcomes)
write_text(outputs.genres, tables.by_genre(outcomes, params.genres))
write_text(outputs.ablations, tables.ablations(outcomes))
write_text(outputs.translations, tables.translations(outcomes))
