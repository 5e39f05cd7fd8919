"""`python -S -m lrh_proofs.checker PATH…` audits certificates with nothing installed."""

import argparse
import sys

from .command import add_arguments, run
from .errors import exit_code


def main(name: str) -> int:
    parser = argparse.ArgumentParser(prog=name, description="Check certificates, or the shipped ones.")
    add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print only JSON on stdout")
    return exit_code(lambda: run(parser.parse_args()))


if __name__ == "__main__":
    sys.exit(main("python -m lrh_proofs.checker"))
