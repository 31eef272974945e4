from pathlib import Path

import pandas as pd

from topicseg.io.storage import write_text
from topicseg.segmenters.neural import Probe
from topicseg.study.runtime.job import start
from topicseg.training.neural.scoring import on_unseen, page
from topicseg.training.samples import load_corpora

inputs, outputs, params = start(snakemake)
probe = Probe.load(inputs.probe)
unseen = pd.DataFrame(on_unseen(Path(params.states), probe, load_corpora(inputs.unseen)))
write_text(outputs[0], page(pd.read_csv(inputs.left_out), unseen, params.genres, probe.languages))
