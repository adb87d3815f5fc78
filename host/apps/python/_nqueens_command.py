"""The `nqueens` command. It is outside the package so that it starts without importing NumPy."""

import os
import sys
from pathlib import Path


def main() -> None:
    program = Path(__file__).with_name("nqueens") / "bin" / "nqueens"
    os.execv(program, ["nqueens", *sys.argv[1:]])
