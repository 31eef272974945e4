from topicseg.io.storage import write_text
from topicseg.study.data.corpus import Corpus
from topicseg.study.predict.exchange import export_units
from topicseg.study.runtime.job import start

inputs, outputs, _ = start(snakemake)
write_text(outputs[0], export_units(Corpus.load(inputs.corpus)))
