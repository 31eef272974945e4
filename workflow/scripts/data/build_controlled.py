from topicseg.study.data.controlled import build_controlled
from topicseg.study.data.corpus import Corpus
from topicseg.study.runtime.job import start
from topicseg.study.runtime.watched_files import watch

inputs, outputs, params = start(snakemake)
watch(snakemake)
build_controlled(Corpus.load(inputs[0]), **params.design).save(outputs[0])
