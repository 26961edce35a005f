# `make play` needs only Python. `make test` needs Node too, and fetches the rest.

PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --locked
# CI runs every test. Elsewhere, a group of tests is deselected unless its programs are installed.
deselect_without = $(if $(shell for name in $(2); do command -v $$name > /dev/null || echo missing; done),and not $(1))
LOCAL_MARKERS = not training $(call deselect_without,proxy,nginx caddy) \
	$(call deselect_without,engines,firefox-esr WebKitWebDriver Xvfb)
PYTEST_ARGS ?= $(if $(CI),,-m "$(LOCAL_MARKERS)")

.PHONY: play test lint format browser generate

WEB := src/hearts/web
PROTOCOL_TYPES := $(RUN) python -m hearts.server.json_schema | node scripts/generate-protocol-types.js

play: | $(UV)
	$(RUN) --no-dev hearts $(ARGS)

test: lint browser
	npm --silent test
	$(RUN) $(if $(CI),--group training) pytest -n auto --maxprocesses 4 --dist worksteal $(PYTEST_ARGS)

lint: node_modules | $(UV)
	$(RUN) ruff format --check
	$(RUN) ruff check
	$(RUN) mypy
	$(RUN) lint-imports --no-logo
	npm run --silent check
	$(PROTOCOL_TYPES) | diff $(WEB)/protocol.d.ts - || { echo "Run: make generate"; exit 1; }

# The output is committed, so that the type checker needs no Python.
generate: node_modules | $(UV)
	$(PROTOCOL_TYPES) > $(WEB)/protocol.d.ts

format: node_modules | $(UV)
	$(RUN) ruff check --fix
	$(RUN) ruff format
	npm run --silent format

browser: | $(UV)
	command -v chromium || $(RUN) playwright install chromium

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
