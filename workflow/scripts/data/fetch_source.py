from pathlib import Path

from topicseg.study.data.download import fetch
from topicseg.study.data.sources import EARLY, Source
from topicseg.study.runtime.job import start

_, outputs, params = start(snakemake)
limits = snakemake.config["downloads"]  # not in params, or changing them would rerun the study
if (early := Path(outputs[0] + EARLY)).exists():
    early.replace(outputs[0])
else:
    fetch(snakemake.wildcards.source, Source(**params.source), outputs[0], **limits)
