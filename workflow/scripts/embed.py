import numpy as np

from topicseg.features.embeddings import onnx_encoder
from topicseg.study.corpus import Corpus
from topicseg.study.job import start
from topicseg.study.sources import load_files
from topicseg.study.vectors import known_vectors, save_vectors

inputs, outputs, _ = start(snakemake)
model, units = load_files(inputs.model), Corpus.load(inputs.corpus).distinct_units
encode = onnx_encoder(model["model_quantized.onnx"], model["tokenizer.json"])
vectors = known_vectors(inputs.donors, inputs.donated)
new = [unit for unit in units if unit not in vectors]
vectors.update(zip(new, encode(new), strict=True))
save_vectors(outputs[0], np.array([vectors[unit] for unit in units]))
