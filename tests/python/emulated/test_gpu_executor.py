"""Counts on a Dask cluster whose workers have emulated GPUs."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import nqueens
from clusters import await_units, cluster


def test_gpus_are_killed_lost_and_added(tmp_path):
    journal = tmp_path / "journal"
    with cluster() as (client, add_worker), ThreadPoolExecutor(1) as caller:
        first = add_worker()
        options = {"executor": client.get_executor(), "backend": "cuda", "time_limit": 600}
        counting = caller.submit(nqueens.count, 11, journal=journal, **options)
        await_units(journal)
        first.kill()
        add_worker(NQUEENS_EMULATED_FAULT="lost:0:1")
        add_worker(NQUEENS_EMULATED_DEVICES="2")
        assert (counting.result().total, counting.result().backend) == (2680, "cuda")
    assert all(each["device"].startswith("GPU ") for each in nqueens.status(journal).workers)


# It goes wrong within a piece, and between two.
@pytest.mark.parametrize("launches", [20, 40])
def test_a_gpu_that_goes_wrong_has_all_its_pieces_withdrawn(tmp_path, launches):
    journal = tmp_path / "journal"
    with cluster() as (client, add_worker):
        add_worker(NQUEENS_EMULATED_FAULT=f"wrong-result:0:{launches}")
        with pytest.raises(nqueens.MachineError, match="wrong answer"):
            nqueens.count(11, executor=client.get_executor(), backend="cuda", journal=journal)
    assert "checked" in journal.read_text()
    assert nqueens.status(journal).units_done == 0
    assert nqueens.count(11, backend="cpu", journal=journal).total == 2680
