from topicseg.study.download import mirror
from topicseg.study.job import start
from topicseg.study.sources import Source

_, _, params = start(snakemake)
for name, source in params.sources.items():
    mirror(name, Source(**source), params.folder, **params.limits)
