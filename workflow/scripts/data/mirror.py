from topicseg.study.data.download import mirror
from topicseg.study.data.sources import Source
from topicseg.study.runtime.job import start

_, _, params = start(snakemake)
for name, source in params.sources.items():
    mirror(name, Source(**source), params.folder, **params.limits)
