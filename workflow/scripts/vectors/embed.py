import numpy as np

from topicseg.features.embeddings import onnx_encoder
from topicseg.study.data.corpus import Corpus
from topicseg.study.data.sources import load_files
from topicseg.study.runtime.job import start
from topicseg.study.vectors.files import known_vectors, save_vectors

inputs, outputs, _ = start(snakemake)
model, units = load_files(inputs.model), Corpus.load(inputs.corpus).distinct_units
encode = onnx_encoder(model["model.onnx"], model["tokenizer.json"], batch_size=8)
vectors = known_vectors(inputs.reusable, inputs.reused)
new = [unit for unit in units if unit not in vectors]
vectors.update(zip(new, encode(new), strict=True))
save_vectors(outputs[0], np.array([vectors[unit] for unit in units]))
