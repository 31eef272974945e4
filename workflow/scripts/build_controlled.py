from topicseg.study.corpus import Corpus
from topicseg.study.job import start
from topicseg.study.variants.controlled import build_controlled

inputs, outputs, params = start(snakemake)
build_controlled(Corpus.load(inputs[0]), **params.design).save(outputs[0])
