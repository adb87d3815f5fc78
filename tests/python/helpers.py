"""What the tests of the Python package share."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]

# OEIS A000170, from N=0.
PUBLISHED = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200]


def program(arguments):
    """What the command prints."""
    command = [os.environ["NQUEENS_PROGRAM"], *arguments.split()]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout


def program_json(arguments):
    return json.loads(program(arguments + " --json"))


def python(code, **environment):
    """Runs the code in a new interpreter that has imported the package."""
    return subprocess.run(
        [sys.executable, "-B", "-c", f"import nqueens\n{code}"],
        capture_output=True,
        text=True,
        env=os.environ | environment,
        timeout=300,
    )


def random_boards(count, n):
    """They are not permutations."""
    return np.random.default_rng(n).integers(n, size=(count, n))


def attacking_pairs(boards):
    upper, lower = np.triu_indices(boards.shape[-1], 1)
    across = np.abs(boards[..., upper].astype(int) - boards[..., lower].astype(int))
    return ((across == 0) | (across == lower - upper)).sum(axis=-1)
