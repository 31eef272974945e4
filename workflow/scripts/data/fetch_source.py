from topicseg.errors import TopicsegError
from topicseg.study.data.download import fetch
from topicseg.study.data.sources import Source
from topicseg.study.runtime.job import start
from topicseg.study.runtime.left_out import leave_out

_, outputs, params = start(snakemake)
limits = snakemake.config["downloads"]  # not in params, or changing them would rerun the study
source = Source(**params.source)
try:
    fetch(snakemake.wildcards.source, source, outputs[0], **limits)
except TopicsegError as error:
    if not source.optional:
        raise
    leave_out(outputs[0], str(error))
