PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin

.PHONY: run test lint test-all test-slow test-browser test-install test-libnfc test-rig fuzz pictures bench

run: $(VENV)/.run  ## Open the virtual table
	$(BIN)/tablebell run --virtual --open $(ARGS)

test: $(VENV)/.test  ## Everything that needs neither a browser nor a kernel
	$(BIN)/pytest -q

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test-all: test test-slow test-install test-libnfc test-browser test-rig  ## May install Debian packages

test-slow: $(VENV)/.test
	$(BIN)/pytest -q -m slow

test-install: $(VENV)/.dev
	$(BIN)/pytest -q -m install

test-libnfc: $(VENV)/.test
	command -v nfc-list >/dev/null || rig/apt-install libnfc-bin
	$(BIN)/pytest -q -m libnfc tests/readers

test-browser: $(VENV)/.dev chromium
	$(BIN)/pytest -q -m browser

test-rig: rig
	rig/boot $(BIN)/pytest -q -m rig -p no:cacheprovider -p no:hypothesispytest --tb=short $(CURDIR)/tests/rig $(ARGS)

FUZZ_SECONDS ?= 60
fuzz: $(VENV)/.fuzz  ## Fuzz the readers' codecs
	mkdir -p build/fuzz/corpus
	$(BIN)/python -m fuzz.readers build/fuzz/corpus -artifact_prefix=build/fuzz/ -max_len=1024 -timeout=10 \
		-max_total_time=$(FUZZ_SECONDS) $(ARGS)

pictures: $(VENV)/.dev chromium  ## Redraw the pictures in docs/ from the product
	$(BIN)/python -m docs.pictures.draw

# It races a copy that is installed as users install it, not the checkout.
bench:  ## Race Tablebell against its peers: about 35 minutes
	$(PYTHON) -m venv build/bench/venv
	build/bench/venv/bin/pip install -q '.[lgpio,bench]'
	rig/boot --build
	build/bench/venv/bin/python -m bench build/bench $(ARGS)
	build/bench/venv/bin/python -m bench.simulate
	build/bench/venv/bin/python -m bench.readers

.PHONY: chromium rig
chromium:
	command -v "$${CHROMIUM:-chromium}" >/dev/null || rig/apt-install chromium fonts-dejavu-core

# The guest cannot write here, and compiles slowly. lgpio has no wheel for Python 3.13.
rig: $(VENV)/.dev
	$(BIN)/pip install -q 'lgpio>=0.2.2' || { echo "The rig needs lgpio: use PYTHON=python3.11 or 3.12."; exit 1; }
	$(BIN)/python -m compileall -q firmware_host tests
	rig/boot --build

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tablebell needs Python 3.11: set PYTHON=")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e .
	touch $@

$(VENV)/.test $(VENV)/.dev $(VENV)/.fuzz: $(VENV)/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e '.[$*]'
	touch $@
