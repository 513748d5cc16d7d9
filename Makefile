PYTHON ?= python3
BIN := .venv/bin
# Tests start many processes, each of which would otherwise compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play demo test fast lint docs

demo: .venv/installed
	$(BIN)/tuxwar demo

play: .venv/installed
	$(BIN)/tuxwar play

test: .venv/installed-test
	$(BIN)/python -m pytest -q -n auto

fast: .venv/installed-test
	$(BIN)/python -m pytest -q -n auto -m "not slow"

lint: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy examples
	$(BIN)/lint-imports
	npm run --silent lint

docs: .venv/installed-docs
	$(BIN)/mkdocs build --strict

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("tuxwar needs Python 3.11 or later. Try: make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[$*]"
	@touch $@
