# Each target sets up what it needs, inside this folder.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# Arguments for `make play`, for example ARGS="--table eink".
ARGS ?=
# The large extras are installed uncompiled, so Python must be free to cache what it uses.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test lint bench hardware pictures screens fonts micropython clean

play: $(VENV)/.play
	$(BIN)/sketchglass play $(ARGS)

test: $(VENV)/.test micropython
	$(BIN)/pytest -n auto --dist worksteal

lint: $(VENV)/.test $(VENV)/.hardware
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy firmware/lib/sketchglass host_tools/sketchglass_host tools hardware
	cd firmware && ../$(BIN)/mypy --config-file ../pyproject.toml boot.py code.py safemode.py

bench: $(VENV)/.play micropython
	$(BIN)/sketchglass bench

hardware: $(VENV)/.hardware
	$(BIN)/python hardware/build.py

pictures: $(VENV)/.play
	$(BIN)/python tools/make_pictures.py

screens: $(VENV)/.test
	$(BIN)/python tests/screens/renew.py $(ARGS)

fonts: $(VENV)/.test
	$(BIN)/python tools/make_fonts.py

micropython:
	@sh tools/get_micropython.sh

clean:
	rm -rf $(VENV) .tools

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
		"Sketchglass needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV) || { rm -rf $(VENV); exit 1; }

$(VENV)/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.test $(VENV)/.hardware: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile --editable '.[$*]'
	@touch $@ $(VENV)/.play
