from topicseg.study.download import fetch
from topicseg.study.job import start
from topicseg.study.sources import Source

_, outputs, params = start(snakemake)
limits = snakemake.config["downloads"]  # as parameters, a change to them would rerun the study
fetch(snakemake.wildcards.source, Source(**params.source), outputs[0], **limits)
