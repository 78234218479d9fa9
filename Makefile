PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/.installed
	$(BIN)/placestream demo $(ARGS)

test: .venv/.installed-for-tests
	$(BIN)/pytest $(ARGS)

lint: .venv/.installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

# The tests are run against one release of torch. A CPU-only build of it, if installed first, saves a large download.
.venv/.installed-for-tests: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[torch,dev]' torch==2.16.0
	touch $@ .venv/.installed
