import numpy as np

from topicseg.io.storage import save_arrays
from topicseg.study.data.arrange import concatenation_orders
from topicseg.study.data.corpus import Corpus
from topicseg.study.runtime.job import start

inputs, outputs, params = start(snakemake)
classes = np.array([document.labels[0] for document in Corpus.load(inputs[0]).documents])
draws = [concatenation_orders(classes, params.run_lengths, seed) for seed in range(params.seeds)]
save_arrays(outputs[0], "orders", None, {k: np.array([d[k] for d in draws]) for k in draws[0]})
