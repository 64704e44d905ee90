PYTHON ?= python3
BIN := .venv/bin

.PHONY: audit test lint

# The three papers. Pass options as in: make audit ARGS="icewalk --effort deep"
audit: .venv/.run
	@$(BIN)/lemmata audit $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -q -n auto --dist loadfile $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable . >&2
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]' >&2
	@touch $@ .venv/.run
