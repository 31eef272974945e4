from pathlib import Path

from topicseg.errors import about
from topicseg.study.job import start
from topicseg.study.reading import read_corpus
from topicseg.study.sources import load_files

inputs, outputs, params = start(snakemake)
if inputs.source:
    files = load_files(inputs.source, params.files)
else:
    files = {n: Path(path).read_bytes() for n, path in zip(params.names, inputs.local, strict=True)}
with about(snakemake.wildcards.dataset):
    corpus = read_corpus(files, **params.reading)
corpus.save(outputs[0])
