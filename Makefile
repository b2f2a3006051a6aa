PYTHON ?= python3
BIN := .venv/bin
# With no PATH at all, make itself finds no program.
export PATH ?= /usr/local/bin:/usr/bin:/bin
# The tests start many servers, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick lint bench

run: .venv/run.ready  ## Serve the demo shop
	$(BIN)/zhanggui serve

# xdist would leave the files with the fewest tests to the end, and those are the slowest.
test: .venv/dev.ready  ## Every test
	@sh .ci/install-programs
	$(BIN)/pytest -q -rs -n auto --dist loadfile --no-loadscope-reorder

quick: .venv/dev.ready  ## The tests that start no server or browser
	$(BIN)/pytest -q -m "not slow"

lint: .venv/dev.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/bench.ready  ## Every benchmark beside its baseline; ONLY=turn picks one
	@sh .ci/install-programs
	$(BIN)/python -m benchmarks $(ONLY)

$(BIN)/pip:
	@$(PYTHON) -c "import ensurepip" 2>/dev/null || sh .ci/install-programs python3-venv
	$(PYTHON) -m venv .venv

.venv/run.ready: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e .
	@touch $@

.venv/%.ready: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e ".[$*]"
	@touch $@
