from pathlib import Path

from topicseg.storage import write_text
from topicseg.study.corpus import Corpus
from topicseg.study.inspection import cuts_page
from topicseg.study.job import start
from topicseg.study.predictions import Predictions

inputs, outputs, params = start(snakemake)
stored = {method: Predictions.load(inputs[f"by_{method}"]) for method in params.variants}
name, corpus = snakemake.wildcards.dataset, Corpus.load(inputs.corpus)
write_text(outputs[0], cuts_page(Path(inputs.template), name, corpus, stored, params.variants))
