from topicseg.corpus import Corpus
from topicseg.features.embeddings import onnx_encoder
from topicseg.study.job import start
from topicseg.study.sources import load_files
from topicseg.study.vectors import save_vectors

inputs, outputs, _ = start(snakemake)
model = load_files(inputs.model)
encode = onnx_encoder(model["model_quantized.onnx"], model["tokenizer.json"])
save_vectors(outputs[0], encode(Corpus.load(inputs.corpus).distinct_units))
