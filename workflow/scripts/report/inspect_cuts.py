from pathlib import Path

from topicseg.io.storage import write_text
from topicseg.study.data.corpus import Corpus
from topicseg.study.predict.predictions import Predictions
from topicseg.study.report.cuts_page import cuts_page
from topicseg.study.runtime.job import start

inputs, outputs, params = start(snakemake)
stored = {method: Predictions.load(inputs[f"by_{method}"]) for method in params.variants}
name, corpus = snakemake.wildcards.dataset, Corpus.load(inputs.corpus)
write_text(outputs[0], cuts_page(Path(inputs.template), name, corpus, stored, params.variants))
