"""Times the Python package: beside the program, on executors, beside NumPy, and its import.

The one argument is the program. scripts/bench runs this with the package of the same build.
"""

import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

import nqueens

Boards = NDArray[np.integer[Any]]


def timings(jobs: Mapping[str, Callable[[], object]], runs: int) -> dict[str, list[float]]:
    """The jobs take turns, so that they share any drift in the machine's speed."""
    seconds: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(runs):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            seconds[name].append(time.perf_counter() - start)
    return seconds


def beside_the_program(program: str) -> None:
    def command(line: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            words = [program, *line.split(), "--threads", "1", "--backend", "cpu", "--quiet"]
            ran = subprocess.run(words, cwd=folder, capture_output=True)
        if ran.returncode != 0:
            sys.exit(ran.stderr.decode())

    def sweep(**keywords: Any) -> None:
        with tempfile.TemporaryDirectory() as folder:
            nqueens.sweep(out=folder, **keywords)

    calls: dict[str, Callable[..., object]] = {
        "count 18": partial(nqueens.count, 18),
        "evolve 32 --population 10000 --keep-going": partial(
            nqueens.evolve, 32, population=10_000, keep_going=True
        ),
        "evolve 32 --population 10000 --keep-going --seed 1": partial(
            nqueens.evolve, 32, population=10_000, keep_going=True, seed=1, history=False
        ),
        "evolve 1000": partial(nqueens.evolve, 1000),
        "sweep 32 --replicates 1 --no-plots": partial(sweep, n=32, replicates=1, plots=False),
    }
    print("Time from Python over the program's, on one thread: the median of 41 pairs")
    for line, call in calls.items():
        ours = partial(call, threads=1, backend="cpu", quiet=True)
        seconds = timings({"python": ours, "program": partial(command, line)}, 41)
        ratio = np.median(np.divide(seconds["python"], seconds["program"]))
        print(f"  {line:45} {statistics.median(seconds['python']):6.2f} s  {ratio:.3f}")


def on_executors() -> None:
    """N=21 takes two cores about a minute."""
    ways: dict[str, Callable[..., object]] = {"threads": partial(nqueens.count, 21, threads=2)}
    with (
        ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes,
        import_module("distributed").Client(n_workers=2, threads_per_worker=1) as client,
    ):
        for name, pool in {"processes": processes, "Dask": client.get_executor()}.items():
            ways[name] = partial(nqueens.count, 21, executor=pool)
        calls = {name: partial(way, backend="cpu", quiet=True) for name, way in ways.items()}
        seconds = {name: statistics.median(runs) for name, runs in timings(calls, 3).items()}
    print("Counting N=21 on two cores: seconds, and times those of threads")
    for name, median in seconds.items():
        print(f"  {name:12} {median:6.1f} s  {median / seconds['threads']:.3f}")


def by_distance(boards: Boards) -> Boards:
    """Compares all the queens that are a given number of rows apart."""
    total = np.zeros(len(boards), np.int64)
    for distance in range(1, boards.shape[1]):
        across = np.abs(boards[:, distance:] - boards[:, :-distance])
        total += ((across == distance) | (across == 0)).sum(axis=1)
    return total


def by_bincount(boards: Boards) -> Boards:
    """Counts the queens on each line."""
    count, n = boards.shape
    rows, starts = np.arange(n), np.arange(count)[:, None] * 2 * n
    total = np.zeros(count, np.int64)
    for lines in boards, boards + rows, boards - rows + n:
        queens = np.bincount((lines + starts).ravel(), minlength=count * 2 * n).reshape(count, -1)
        total += (queens * (queens - 1) // 2).sum(axis=1)
    return total


def by_distance_in_cache(boards: Boards) -> Boards:
    """`by_distance`, tuned: on transposed blocks that stay in the cache, with sums in bytes."""
    block = 4096
    total = np.zeros(len(boards), np.int16)
    for first in range(0, len(boards), block):
        rows = np.ascontiguousarray(boards[first : first + block].T, np.int8)
        for distance in range(1, len(rows)):
            across = np.abs(rows[distance:] - rows[:-distance])
            attacks = ((across == distance) | (across == 0)).view(np.int8)
            total[first : first + block] += attacks.sum(axis=0, dtype=np.int8)
    return total


def beside_numpy() -> None:
    rows = np.tile(np.arange(32, dtype=np.int8), (1_000_000, 1))
    narrow = np.random.default_rng(1).permuted(rows, axis=1)
    ours = partial(nqueens.conflicts, threads=1)
    ways: dict[str, Callable[[Boards], Boards]] = {"conflicts": ours}
    ways |= {way.__name__: way for way in (by_distance, by_bincount, by_distance_in_cache)}
    if not all(np.array_equal(way(narrow), ours(narrow)) for way in ways.values()):
        sys.exit("NumPy and conflicts disagree")
    print("A million boards of N=32 on one thread: seconds, and times those of conflicts")
    arrays = {
        "int8": narrow,
        "int64": narrow.astype(np.int64),
        "int8, Fortran order": np.asfortranarray(narrow),
    }
    for layout, boards in arrays.items():
        runs = timings({name: partial(way, boards) for name, way in ways.items()}, 5)
        seconds = {name: statistics.median(each) for name, each in runs.items()}
        for name, median in seconds.items():
            print(f"  {layout:20} {name:24} {median:6.3f} s  {median / seconds['conflicts']:.1f}")


def import_time() -> None:
    code = (
        "import numpy, time; start = time.perf_counter(); import nqueens; "
        "print(time.perf_counter() - start)"
    )
    # As after pip, the modules are already compiled: the first run does that.
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        command = [sys.executable, "-c", code]
        runs = [float(subprocess.check_output(command, env=environment)) for _ in range(16)][1:]
    print(f"import nqueens, after NumPy: {statistics.median(runs):.3f} s")


if __name__ == "__main__":
    beside_the_program(sys.argv[1])
    on_executors()
    beside_numpy()
    import_time()
