from topicseg.errors import TopicsegError
from topicseg.study.download import fetch
from topicseg.study.job import start
from topicseg.study.left_out import leave_out
from topicseg.study.sources import Source

_, outputs, params = start(snakemake)
limits = snakemake.config["downloads"]  # as parameters, a change to them would rerun the study
source = Source(**params.source)
try:
    fetch(snakemake.wildcards.source, source, outputs[0], **limits)
except TopicsegError as error:
    if not source.optional:
        raise
    leave_out(outputs[0], str(error))
