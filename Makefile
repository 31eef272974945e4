PYTHON ?= python3
CORES ?= all
# Further arguments for Snakemake, such as a target: make study ARGS=benchmarks
ARGS ?=

BIN := .venv/bin
BENCH_CORPORA := choi_3_11 wiki50 clinical physics_manual physics_asr
READY := .venv/.ready
SNAKEMAKE := $(BIN)/python -m snakemake
ifneq ($(wildcard ../shared/mirror),)
export TOPICSEG_MIRROR ?= $(CURDIR)/../shared/mirror
endif

.PHONY: demo study test lint check reference mirror bench slurm-test lock

demo: $(READY)
	$(SNAKEMAKE) $(ARGS) --configfile workflow/demo.yaml --cores $(CORES)
	@echo "Open results/demo/report.html"

study: $(READY)
	$(SNAKEMAKE) $(ARGS) --cores $(CORES)

mirror: $(READY)
	$(SNAKEMAKE) mirror $(ARGS)

check: study
	$(BIN)/python -m topicseg.study.reference check results/reference results

reference: study
	$(BIN)/python -m topicseg.study.reference update results/reference results

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/lint-imports
	$(BIN)/mypy

test: lint
	$(BIN)/pytest -n 2 --dist loadfile

slurm-test: $(READY)
	bash tests/slurm.sh

bench: $(READY) benchmarks/.venv/.ready
	$(SNAKEMAKE) --cores $(CORES) -- results/counts/twenty_newsgroups/stems.npz \
		$(BENCH_CORPORA:%=results/vectors/%/embeddings.npz)
	benchmarks/.venv/bin/python benchmarks/run.py $(ARGS)

docs/rules.png: $(wildcard workflow/rules/*.smk) $(READY)
	$(SNAKEMAKE) results/report.html results/tables/summary.csv --rulegraph | dot -Tpng -Gdpi=70 -o $@

lock: $(READY)
	$(BIN)/uv pip compile pyproject.toml --extra cluster --extra dev --universal \
		--python-version 3.11 --no-header --no-annotate --quiet -o requirements.lock

$(READY): requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.lock uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode -r requirements.lock -e .
	touch $@

# The peers stay out of the study's environment.
benchmarks/.venv/.ready: benchmarks/requirements.txt $(READY)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python benchmarks/.venv
	$(BIN)/uv pip install --quiet --python benchmarks/.venv --compile-bytecode \
		-c requirements.lock -r benchmarks/requirements.txt -e '.[embeddings]'
	$(BIN)/uv pip install --quiet --python benchmarks/.venv --no-build-isolation --no-deps uts==0.0.4
	touch $@
