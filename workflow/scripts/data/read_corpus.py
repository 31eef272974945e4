from topicseg.core.errors import about
from topicseg.study.data.read_corpus import read_corpus, read_path
from topicseg.study.data.sources import load_files
from topicseg.study.runtime.job import start

inputs, outputs, params = start(snakemake)
reading = {"reader": params.reader, "language": params.language, "params": params.params}
with about(snakemake.wildcards.dataset):
    if params.path:
        corpus = read_path(params.path, files=params.files, **reading)
    else:
        files = load_files(inputs.source, params.files) if inputs.source else {}
        corpus = read_corpus(files, **reading)
corpus.save(outputs[0])
