from pathlib import Path

from topicseg.study.config.datasets import training_documents
from topicseg.study.data.corpus import Corpus
from topicseg.study.predict.user_functions import fit_on_training, save_fitted
from topicseg.study.runtime.job import start
from topicseg.study.runtime.watched_files import watch

inputs, outputs, params = start(snakemake)
texts = training_documents(Path(params.resources), list(map(Corpus.load, inputs.own_corpora)))
watch(snakemake, params.params)
save_fitted(outputs[0], fit_on_training(params.function, texts, params.params))
