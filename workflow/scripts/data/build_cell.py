from topicseg.study.data.arrange import build_cell
from topicseg.study.data.corpus import Corpus
from topicseg.study.runtime.job import start

inputs, outputs, params = start(snakemake)
build_cell(Corpus.load(inputs[0]), seeds=range(params.seeds), **params.cell).save(outputs[0])
