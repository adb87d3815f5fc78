"""Counts on executors: the standard library's, and a real Dask cluster."""

import multiprocessing
import socket
import subprocess
import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import nqueens
from clusters import await_units, cluster

Q19 = 4968057848  # OEIS A000170.


@pytest.mark.parametrize(
    ("board", "options"),
    [
        (1, {}),
        (3, {}),
        (13, {"unique": True, "threads": 2}),
        (14, {"engine": "colour"}),
        (13, {"rules": "toroidal"}),
        (16, {"symmetry": "half-turn"}),
        ((3, 100), {}),
        (nqueens.Board(9, 11, fixed=[(0, 3)], blocked=[(4, 4)]), {"depth": 2}),
    ],
)
def test_threads_of_an_executor_count_as_a_plain_call_does(board, options):
    with ThreadPoolExecutor(3) as pool:
        there = nqueens.count(board, executor=pool, **options)
    here = nqueens.count(board, **options)
    assert (there.total, there.unique, there.engine) == (here.total, here.unique, here.engine)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes_count_shards_into_a_journal_that_can_be_resumed_and_audited(method):
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        for _ in range(2):
            nqueens.count(12, executor=pool, backend="cpu", shard="1..3/4", journal="a")
    nqueens.count(12, shard=(4, 4), journal="b")
    assert nqueens.merge(["a", "b"]).total == 14200
    assert nqueens.audit("a").disagreements == []
    status = nqueens.status("a")
    assert [each["state"] for each in status.shards] == ["done"] * 3 + ["not started"]
    assert [each["host"] for each in status.workers] == [socket.gethostname()]


class Flaky(Executor):
    """It runs calls at once. One in every `period` fails, or is cancelled."""

    def __init__(self, period):
        self.period, self.calls = period, 0

    def submit(self, function, *arguments):
        self.calls += 1
        future = Future()
        if self.calls % self.period != 0:
            future.set_result(function(*arguments))
        elif self.calls % 2 == 0:
            future.set_exception(ConnectionError("gone"))
        else:
            future.cancel()
        return future


def test_a_lost_piece_is_submitted_again_unless_all_are_lost(capfd):
    assert nqueens.count(11, executor=Flaky(3)).total == 2680
    assert "handed out again: ConnectionError('gone')" in capfd.readouterr().err
    with pytest.raises(nqueens.MachineError, match="every piece fails"):
        nqueens.count(11, executor=Flaky(1))


def test_a_time_limit_stops_it_and_bad_input_is_refused():
    with ThreadPoolExecutor(1) as pool:
        assert not nqueens.count(30, executor=pool, backend="cpu", time_limit=0.2).complete
        with pytest.raises(nqueens.InputError, match="leave out the executor"):
            nqueens.count(12, executor=pool, symmetry="quarter-turn")
        with pytest.raises(nqueens.InputError, match="piece_time"):
            nqueens.count(12, executor=pool, piece_time="soon")
    with pytest.raises(nqueens.MachineError, match="no more work"):
        nqueens.count(12, executor=pool)
    with pytest.raises(nqueens.InputError, match="Executor, not int"):
        nqueens.count(12, executor=4)


def test_dask_loses_all_its_workers_and_then_the_caller(tmp_path):
    journal = tmp_path / "19.journal"
    with cluster() as (client, add_worker):
        code = f"""
import distributed, nqueens
pool = distributed.Client({client.scheduler.address!r}).get_executor()
nqueens.count(19, executor=pool, backend="cpu", journal={str(journal)!r}, piece_time=0.1)"""
        first = add_worker()
        with subprocess.Popen([sys.executable, "-B", "-c", code]) as caller:
            try:
                await_units(journal)
                first.kill()
                first.wait()
                add_worker()
                done = await_units(journal, await_units(journal))
            finally:
                caller.kill()
        assert done <= nqueens.status(journal).units_done < nqueens.status(journal).units_total
        add_worker()
        result = nqueens.count(19, executor=client.get_executor(), backend="cpu", journal=journal)
    assert result.total == nqueens.merge(journal).total == Q19
