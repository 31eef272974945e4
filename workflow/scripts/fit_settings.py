from dataclasses import replace

from topicseg.features.embeddings import onnx_encoder
from topicseg.segmenters.default.weights import Weights
from topicseg.study.corpus import Corpus
from topicseg.study.job import start
from topicseg.study.sources import load_files
from topicseg.study.training.settings import DevSet, fit_settings, with_made_texts
from topicseg.study.vectors import known_vectors, remembering

inputs, outputs, params = start(snakemake)
corpora = {name: Corpus.load(inputs[f"dev_{name}"]) for name in params.settings}
sets = with_made_texts({n: DevSet(c.language, c.dev) for n, c in corpora.items()}, params.unrelated)
weights = Weights.load(inputs.cue)
if params.scored:
    settings = fit_settings(sets, weights, ("english", "any_language"))
else:
    model = load_files(inputs.model)
    encode = onnx_encoder(model["model_quantized.onnx"], model["tokenizer.json"])
    known = known_vectors(inputs.embedded, inputs.vectors)
    settings = fit_settings(sets, weights, encode=remembering(encode, known))
provenance = {"trained_on": params.cue, "dev_of": params.settings, "credits": params.credits}
replace(weights, settings=settings, provenance=weights.provenance | provenance).save(outputs[0])
