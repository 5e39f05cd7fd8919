BIN = .venv/bin

.PHONY: all check audit book coq test lint

all: check audit book

$(BIN)/.installed: pyproject.toml constraints.txt
	@echo "Installing into .venv"
	@python3 -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable ".[test]"
	@touch $@

check: $(BIN)/.installed
	@echo "Deriving every claim"
	@$(BIN)/lrh check --quiet

audit: $(BIN)/.installed
	@echo "Auditing the certificates"
	@$(BIN)/python -S -m lrh_proofs.checker --quiet certificates

book: $(BIN)/.installed
	@echo "Building the book"
	@rm -rf book/_build/html
	@$(BIN)/lrh book --output book/_build/html

# Not part of `all`, since it needs Coq.
coq: $(BIN)/.installed
	@command -v coqc >/dev/null || { echo "This needs Coq 8.16. On Debian: apt install coq"; exit 2; }
	@rm -rf build/coq
	@$(BIN)/lrh coq --quiet --output build/coq

test: $(BIN)/.installed
	OMP_NUM_THREADS=1 $(BIN)/pytest --quiet --numprocesses auto

lint: $(BIN)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
