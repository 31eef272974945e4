from pathlib import Path

import yaml

from topicseg.study.analysis.analyse import analyse
from topicseg.study.analysis.published import read_published
from topicseg.study.analysis.tidy import write_frame
from topicseg.study.runtime.job import start
from topicseg.study.score.frame import load_parts
from topicseg.study.setup import Setup

inputs, outputs, params = start(snakemake)
setup = Setup(**params.setup)
published = read_published(yaml.safe_load(Path(inputs.published).read_bytes()))
parts = load_parts(inputs, setup.datasets)
estimates, effects = analyse(snakemake.wildcards.experiment, parts, setup, published)
write_frame(estimates, outputs.estimates)
write_frame(effects, outputs.effects)
