from topicseg.errors import about
from topicseg.study.data.read_corpus import local_files, read_corpus
from topicseg.study.data.sources import load_files
from topicseg.study.runtime.job import start

inputs, outputs, params = start(snakemake)
files = load_files(inputs.source, params.files) if inputs.source else {}
if params.path:
    files = {
        name: path.read_bytes() for name, path in local_files(params.path, params.files).items()
    }
with about(snakemake.wildcards.dataset):
    corpus = read_corpus(
        files, reader=params.reader, language=params.language, params=params.params
    )
corpus.save(outputs[0])
