from topicseg.io.storage import write_text
from topicseg.study.data.corpus import Corpus
from topicseg.study.predict.find_cuts import export_units
from topicseg.study.runtime.job import start

inputs, outputs, params = start(snakemake)
corpora = dict(zip(params.names, map(Corpus.load, inputs), strict=True))
write_text(outputs[0], export_units(corpora))
