PYTHON ?= python3
# Not `?=`: some shells put the machine's own name in HOST.
HOST = 127.0.0.1
PORT = 8000
BIN = .venv/bin
# Or each of the tests' many servers would compile the project again.
unexport PYTHONDONTWRITEBYTECODE
# By file, since the tests of one file share a server. Many wait, so two cores have room for four.
PARALLEL = --numprocesses 4 --dist loadfile --no-loadscope-reorder
# They hold each test's duration and statements, and the reason for each skip.
REPORTS = .pytest_cache/reports

# The rules and the features' own logic, with no server or browser.
QUICK = $(addprefix tests/,engine achievements chat clubs flows friends lobby moderation notices people ratings tournaments web/board web/live \
	web/table matches) --ignore tests/matches/test_migrations.py

# These benchmarks wait or count. The others time the processor, and need the machine to themselves.
SIDE_BY_SIDE = pace expert lengths ladder accuracy races ratings storage first_screens
ALONE = engine load postgres crowds review review_memory motion first_roll slow_link pages memory upkeep faults arena

.PHONY: run demo install test quick lint bench image translations pictures weights puzzles

run: .venv/requirements.installed
	@$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

demo: .venv/requirements.installed
	@$(BIN)/python manage.py demo --throwaway --host $(HOST) --port $(PORT)

install: .venv/requirements-dev.installed

test: install
	@$(BIN)/python -m tests.prerequisites
	@rm -rf $(REPORTS)
	$(BIN)/pytest $(PARALLEL) --junitxml $(REPORTS)/sqlite.xml -o norecursedirs=cluster
	$(BIN)/python -m tests.services $(BIN)/pytest $(PARALLEL) --junitxml $(REPORTS)/postgres.xml \
		-o norecursedirs=browser --repeat=$(REPORTS)/sqlite.xml
	@$(BIN)/python -m tests.prerequisites $(REPORTS)/*.xml

quick: install
	$(BIN)/pytest $(PARALLEL) --quiet $(QUICK)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install
	$(MAKE) --keep-going --jobs 3 --output-sync $(SIDE_BY_SIDE:%=bench-%)
	$(MAKE) --keep-going $(ALONE:%=bench-%)

bench-%: install
	$(BIN)/python -m benchmarks.$*

image:
	$(PYTHON) -m tools.image

translations: install
	$(BIN)/python -m tools.translations

weights: install
	$(BIN)/python -m tools.training duel
	$(BIN)/python -m tools.training crowd
	$(BIN)/python -m tools.training teams
	$(BIN)/python -m tools.training six --rounds 3000

puzzles: install
	$(BIN)/python -m tools.training.puzzles

pictures: install
	$(BIN)/python -m tools.pictures

.venv/%.installed: %.txt requirements.txt | $(BIN)/pip
	@echo "Installing $< into .venv"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Ludo needs Python 3.11 or later. Install it, or name it: make run PYTHON=python3.12"; \
		exit 1; }
	$(PYTHON) -m venv .venv
