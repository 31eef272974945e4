from topicseg.storage import write_text
from topicseg.study.corpus import Corpus
from topicseg.study.exchange import export_units
from topicseg.study.job import start

inputs, outputs, _ = start(snakemake)
write_text(outputs[0], export_units(Corpus.load(inputs.corpus)))
