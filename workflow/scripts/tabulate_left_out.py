from topicseg.storage import write_text
from topicseg.study.job import start
from topicseg.study.training import tables
from topicseg.study.training.outcomes import load_outcomes

inputs, outputs, params = start(snakemake)
outcomes = load_outcomes(inputs.outcomes)
write_text(outputs.genres, tables.by_genre(outcomes, params.genres).markdown())
write_text(outputs.ablations, tables.ablations(outcomes).markdown())
write_text(outputs.translations, tables.translations(outcomes).markdown())
