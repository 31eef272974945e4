from topicseg.study.corpus import Corpus
from topicseg.study.job import start
from topicseg.study.variants.controlled import build_controlled

inputs, outputs, params = start(snakemake)
source, seeds = Corpus.load(inputs[0]), range(params.seeds)
build_controlled(source, words=params.words, rates=params.rates, seeds=seeds).save(outputs[0])
