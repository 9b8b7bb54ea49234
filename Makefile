# `make run` is all that a user needs. ARGS goes to the program, as in
#   make run ARGS="--port 9000"    make test ARGS="-k rle"    make bench ARGS=jumps
PYTHON ?= python3
BIN := .venv/bin
# Biome takes its settings from the folder that it runs in.
BIOME := cd tests && node_modules/.bin/biome check ../static .
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Each worker starts on its own share of the tests, so they seldom compile the same kernel, and
# the first to finish takes over part of another's.
PYTEST := $(BIN)/python -m pytest --numprocesses=2 --dist=worksteal
QUICK_TESTS := \
	$(addprefix tests/engine/,api analysis/test_emitters.py formats/test_formats.py \
		formats/test_rle.py library/test_catalogue.py quadtree/test_tree.py \
		rules/test_notation.py steppers/test_steppers.py test_export.py) \
	$(addprefix tests/webapp/,board/test_construction.py live/test_commands.py \
		routes/test_assets.py routes/test_guards.py routes/test_learn.py routes/test_library.py \
		routes/test_rules.py sharing/test_links.py sharing/test_saved.py test_languages.py)
# These must include every test that imports tests.support.fuzzing or uses Hypothesis.
FUZZ_TESTS := tests/engine \
	$(addprefix tests/webapp/,board/test_time_travel.py live/test_fuzz.py live/test_agreement.py \
		rooms/test_agreement.py) \
	tests/e2e/page/test_phone.py::test_every_preset_lies_in_the_uncovered_area

.PHONY: run quick test test-js sweep fuzz check format bundle catalogues bench test-programs

run: .venv/.app-installed
	@$(BIN)/petri serve $(ARGS)

quick: .venv/.dev-installed test-js
	$(PYTEST) $(QUICK_TESTS) $(ARGS)

# A third worker keeps two cores busy while a test waits for a slow line or a timer.
test: test-programs test-js
	$(PYTEST) --numprocesses=3 $(ARGS)

test-js:
	cd tests/js && node --test

sweep: test-programs
	PETRI_SWEEP=all $(BIN)/python -m pytest tests/sweeps $(ARGS)

check: .venv/.dev-installed tests/node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -m tools.generate_types --check
	$(BIN)/python -m tools.check_page_layers
	$(BIN)/python -m tools.update_catalogues --check
	tests/node_modules/.bin/tsc --project tests/tsconfig.json
	$(BIOME) --error-on-warnings
	$(BIN)/python -m tools.build_bundle --check

format: .venv/.dev-installed tests/node_modules/.installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIN)/python -m tools.generate_types
	$(BIOME) --write
	$(BIN)/python -m tools.build_bundle

bundle: .venv/.dev-installed tests/node_modules/.installed
	$(BIN)/python -m tools.build_bundle

catalogues: .venv/.dev-installed
	$(BIN)/python -m tools.update_catalogues

# Kernels are compiled afresh, in a folder of their own, with a check on every index.
fuzz: test-programs
	NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR=.checked_cache PETRI_FUZZ_ROUNDS=20 \
		$(PYTEST) $(FUZZ_TESTS) $(ARGS)

bench: test-programs
	$(BIN)/python -m tests.benchmarks $(ARGS)

test-programs: .venv/.dev-installed
	@$(BIN)/python -m tools.install_test_programs

.venv/.app-installed: pyproject.toml
	@command -v $(PYTHON) >/dev/null || \
		{ echo "Petri needs Python 3.11 or newer, and $(PYTHON) was not found." >&2; exit 1; }
	@$(PYTHON) tools/make_venv.py .venv
	@echo "Installing Petri into .venv (first run only)..."
	@$(PIP_INSTALL) --editable .
	@touch $@

.venv/.dev-installed: .venv/.app-installed
	@echo "Installing the development tools..."
	@$(PIP_INSTALL) --editable '.[dev]'
	@touch $@

tests/node_modules/.installed: tests/package.json tests/package-lock.json
	@command -v npm >/dev/null || \
		{ echo "Checking the JavaScript needs Node.js, and npm was not found." >&2; exit 1; }
	cd tests && npm ci --no-audit --no-fund
	@touch $@
