PYTHON ?= python3
BIN := .venv/bin
PAGES := README.md docs/*.md

.PHONY: demo test lint docs check-generated notebook calibrate benchmark

demo: .venv/installed
	$(BIN)/gpusel compare h200 mi325x
	$(BIN)/gpusel fit --model llama-405b --precision fp8
	$(BIN)/gpusel estimate --model llama-70b --precision fp8 --gpu h200 --gpu mi325x --concurrency 32
	$(BIN)/gpusel recommend --model llama-70b --precision fp8 --requests-per-s 20

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/installed-dev
	$(BIN)/cog -I scripts -r $(PAGES)
	$(BIN)/python scripts/schemas.py

check-generated: .venv/installed-dev
	$(BIN)/python scripts/calibrate.py --check
	$(BIN)/python scripts/schemas.py --check
	$(BIN)/cog -I scripts --check --diff $(PAGES)

notebook: .venv/installed-dev
	$(BIN)/python scripts/run_notebook.py

calibrate: .venv/installed
	$(BIN)/python scripts/calibrate.py

benchmark: .venv/installed
	$(BIN)/python scripts/benchmark.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch .venv/installed $@
