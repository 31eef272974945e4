from topicseg.study.corpus import Corpus
from topicseg.study.job import start
from topicseg.study.variants.cells import build_cell

inputs, outputs, params = start(snakemake)
build_cell(Corpus.load(inputs[0]), seeds=range(params.seeds), **params.cell).save(outputs[0])
