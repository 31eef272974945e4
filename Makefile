PYTHON ?= python3
CORES ?= all
# Further arguments for Snakemake, such as a target: make study ARGS=benchmarks
ARGS ?=
# The finished run that `latex` and `browser-test` read.
RESULTS ?= results
# Those that `writer-test` starts.
SERVERS ?= transformers llama.cpp

BIN := .venv/bin
EMBEDDED := choi_3_11 wiki50 clinical physics_manual physics_asr
BENCH_INPUTS := $(EMBEDDED:%=results/vectors/%/embeddings.npz) \
	$(patsubst %,results/data/%.json.gz,wiki50_top wikipedia_articles talks fr_guides fr_debates) \
	results/counts/twenty_newsgroups/topic_stems.npz
LLM_INPUTS := $(patsubst %,results/data/%.json.gz,$(EMBEDDED) wikipedia_articles talks fr_debates)
THEME_INPUTS := $(patsubst %,results/data/%.json.gz,brown fr_all_news twenty_newsgroups seven_sectors \
	wikipedia_paragraphs guide_paragraphs banking77)
SPEED_INPUTS := $(patsubst %,results/data/%.json.gz,wiki50 talks wikipedia_training talks_training optech \
	ethereum tiage ami)
LIBRARY_EXTRAS := embeddings,neural,cjk,pandas,langchain,llamaindex,tiktoken,writer
LOWEST_TESTS := adapters cli library neural reading reading_documents reading_pdf shares_order subthemes text writer
READY := .venv/.ready
DEV := .venv/.dev
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python -c requirements.lock
SNAKEMAKE := $(BIN)/python -m snakemake
TRAINING := --snakefile workflow/training.smk
# Snakemake keeps only its last --configfile, so the demo's is put into any that ARGS has.
DEMO := --configfile workflow/demo.yaml
DEMO_ARGS = $(patsubst --configfile%,$(DEMO),$(subst --configfile=,--configfile ,$(ARGS)))
ifneq ($(wildcard ../shared/mirror),)
export TOPICSEG_MIRROR ?= $(CURDIR)/../shared/mirror
endif

# Every job starts a new Python, which would otherwise compile its imports again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo study reproduce redraw targets mirror check reference weights word-vectors unseen latex lint \
	wheels test pytest browser-test slurm-test bench bench-inputs races retrieval fitting llm lock \
	lowest lowest-study title-ranker theme-names titles minutes long-lines mirror-training writer-test \
	neural neural-speed no-theme

demo: $(READY)
	$(SNAKEMAKE) $(DEMO) --cores $(CORES) $(DEMO_ARGS)
	@echo "Open results/demo/report.html"

study: $(READY)
	$(SNAKEMAKE) $(ARGS) --cores $(CORES)

reproduce: $(READY)
	$(SNAKEMAKE) reproduce $(ARGS) --cores $(CORES)
	@echo "Open results/reproduction.html"

redraw: $(READY)
	$(SNAKEMAKE) redraw $(ARGS) --cores 1
	@echo "Open results/redrawn/paper.pdf"

targets: $(READY)
	@$(SNAKEMAKE) targets $(ARGS) --quiet all

mirror: $(READY)
	$(SNAKEMAKE) mirror $(ARGS)

mirror-training: $(READY)
	$(SNAKEMAKE) $(TRAINING) mirror $(ARGS)

check: study
	$(BIN)/python -m topicseg.study.report.reference check results/reference results

reference: study
	$(BIN)/python -m topicseg.study.report.reference update results/reference results

weights: .venv-training/.ready
	.venv-training/bin/python -m snakemake $(TRAINING) weights leave_one_out $(ARGS) --cores $(CORES)
	cp results/weights/weights.none.npz src/topicseg/segmenters/default/weights.npz
	cp results/weights/*.md benchmarks/

# The weights are fitted to the word vectors that ship, so `make weights` must follow.
word-vectors: $(READY)
	$(SNAKEMAKE) $(TRAINING) results/weights/word_vectors.npz $(ARGS) --cores $(CORES)
	cp results/weights/word_vectors.npz src/topicseg/features/
	cp results/weights/english_stems.txt src/topicseg/text/

# The ranker learns from Chinese and Japanese words too, so it needs the cjk extra that $(DEV) has.
title-ranker: $(DEV)
	$(SNAKEMAKE) $(TRAINING) title_ranker $(ARGS) --cores $(CORES)
	cp results/weights/word_classes.npz src/topicseg/text/
	cp results/weights/ranker.npz src/topicseg/features/

unseen: $(READY)
	$(SNAKEMAKE) $(TRAINING) unseen $(ARGS) --cores $(CORES)
	cp results/unseen/unseen.md results/unseen/reliability.* benchmarks/

# The probe stands on the default's weights, so this must follow `make weights`.
neural: .venv-training/.ready
	.venv-training/bin/python -m snakemake $(TRAINING) neural $(ARGS) --cores $(CORES)
	cp results/neural/probe.npz src/topicseg/segmenters/
	cp results/neural/neural.md benchmarks/
	cp results/neural/predictions/* workflow/predictions/topicseg_neural/

latex:
	bash tests/latex.sh $(RESULTS)

lint: $(DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/lint-imports
	$(BIN)/mypy

wheels: $(DEV)
	bash tests/wheels.sh $(BIN)/uv

# The tests that lean most on other packages, against the oldest versions that the library allows.
lowest: $(DEV)
	bash tests/lowest.sh $(BIN)/uv $(LIBRARY_EXTRAS) $(LOWEST_TESTS:%=tests/library/test_%.py)

lowest-study: $(DEV)
	bash tests/lowest.sh $(BIN)/uv $(LIBRARY_EXTRAS),cluster -n 2 --dist loadfile

test: $(DEV)
	$(MAKE) --no-print-directory -j2 pytest lint wheels lowest

pytest: $(DEV)
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder

browser-test: $(DEV)
	TOPICSEG_RESULTS=$(RESULTS) $(BIN)/pytest tests/browser
	@echo "The screenshots are in $(RESULTS)/screenshots"

writer-test: $(DEV) .venv-training/.ready
	.venv-training/bin/python -m pip install --quiet 'transformers[serving]' gguf
	bash tests/writer.sh .venv-training/bin $(BIN) $(SERVERS)

# Only this installs the Slurm plugin, since Snakemake loads it, and pandas with it, on every start.
slurm-test: $(DEV)
	$(INSTALL) -e '.[cluster]'
	bash tests/slurm.sh

bench: races neural-speed retrieval fitting llm theme-names no-theme titles minutes long-lines

bench-inputs: $(READY) benchmarks/.venv/.ready
	$(SNAKEMAKE) --cores $(CORES) -- $(BENCH_INPUTS)

races: bench-inputs
	benchmarks/.venv/bin/python benchmarks/run.py $(ARGS)

# Its rival is the plain model, which needs torch.
neural-speed: $(READY) .venv-training/.ready
	$(SNAKEMAKE) $(TRAINING) --cores $(CORES) -- $(SPEED_INPUTS)
	.venv-training/bin/python benchmarks/neural_speed.py

long-lines: $(READY)
	$(BIN)/python benchmarks/long_lines.py

llm: $(READY)
	$(SNAKEMAKE) --cores $(CORES) -- $(LLM_INPUTS)
	$(BIN)/python benchmarks/llm.py

theme-names: $(READY)
	$(SNAKEMAKE) --cores $(CORES) -- $(THEME_INPUTS)
	OMP_NUM_THREADS=1 $(BIN)/python benchmarks/theme_names.py

no-theme: $(READY)
	$(SNAKEMAKE) --cores $(CORES) -- $(THEME_INPUTS) results/data/dialseg711.json.gz resources/banking77.zip
	$(SNAKEMAKE) $(TRAINING) --cores $(CORES) -- results/data/tiage.json.gz
	OMP_NUM_THREADS=1 $(BIN)/python benchmarks/no_theme.py

minutes: $(READY)
	$(SNAKEMAKE) $(TRAINING) --cores $(CORES) -- results/data/ami.json.gz
	$(BIN)/python benchmarks/minutes.py

retrieval fitting titles: bench-inputs
	OMP_NUM_THREADS=1 benchmarks/.venv/bin/python benchmarks/$@.py

docs/rules.png: $(wildcard workflow/rules/*.smk) $(READY)
	$(SNAKEMAKE) results/tables/summary.csv results/tables/themes.csv --rulegraph | dot -Tpng -Gdpi=70 -o $@

lock: $(READY)
	$(BIN)/uv pip compile pyproject.toml --extra cluster --extra dev --universal \
		--python-version 3.11 --no-header --no-annotate --quiet -o requirements.lock

$(READY): requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.lock uv
	$(INSTALL) --compile-bytecode -e '.[study]'
	touch $@

$(DEV): $(READY)
	$(INSTALL) -e '.[study,dev]'
	touch $@

# sentence-transformers needs an older tokenizers than the study's lock has.
.venv-training/.ready: pyproject.toml
	$(PYTHON) -m venv .venv-training
	.venv-training/bin/python -m pip install --quiet -e '.[training]'
	touch $@

# The peers stay out of the study's environment.
benchmarks/.venv/.ready: benchmarks/requirements.txt $(READY)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python benchmarks/.venv
	$(BIN)/uv pip install --quiet --python benchmarks/.venv \
		-c requirements.lock -r benchmarks/requirements.txt -e '.[embeddings]'
	$(BIN)/uv pip install --quiet --python benchmarks/.venv --no-build-isolation --no-deps uts==0.0.4
	touch $@
