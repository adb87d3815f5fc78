import datetime
import itertools
import os
import pickle
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import nqueens
from helpers import PUBLISHED, program, program_json


@pytest.mark.parametrize("engine", [None, "backtrack", "color", "reference"])
def test_counts_are_the_published_integers(engine):
    totals = [nqueens.count(n, engine=engine).total for n in range(1, 13)]
    assert totals == PUBLISHED[1:]
    assert {type(total) for total in totals} == {int}


def test_a_count_past_64_bits_is_exact():
    result = nqueens.count((6, 3000))
    assert result.total > 2**64
    assert result.total == int(program("count 6x3000"))


def test_keywords_change_the_count():
    result = nqueens.count(8, unique=True, threads=np.int8(2), time_limit="1h")
    assert (result.total, result.unique) == (92, 12)
    assert nqueens.count(8, queens=2).total == int(program("count 8 --queens 2"))
    assert nqueens.count(8, symmetry="half-turn").total == 4
    assert nqueens.count([8, 8], time_limit=datetime.timedelta(hours=1)).total == 92
    assert nqueens.count(8, time_limit=float("inf")).total == 92


def test_a_shard_says_that_it_is_a_part(capsys, tmp_path):
    first = nqueens.count(12, shard=(1, 2), journal=tmp_path / "1")
    second = nqueens.count(12, shard="2/2", journal=tmp_path / "2")
    assert (first.total + second.total, first.shard) == (14200, "1/2")
    assert "only a part" in capsys.readouterr().err


def test_reuse_takes_one_journal_or_many(capsys, tmp_path):
    for index in 1, 2:
        nqueens.count(11, engine="colour", shard=(index, 2), journal=tmp_path / f"{index}.journal")
    one = tmp_path / "1.journal"
    for reuse in one, str(one), [one], tmp_path.glob("*.journal"):
        result = nqueens.count(11, reuse=reuse)
        assert (result.total, result.engine, result.numbering) == (2680, "colour", 1)
    assert "0 are left" in capsys.readouterr().err.splitlines()[-1]
    assert nqueens.count(11, reuse=[]).engine == "backtrack"


def test_a_part_is_not_given_as_the_total():
    result = nqueens.count(26, time_limit=0.2, backend="cpu")
    assert not result.complete
    assert result.total is None


def test_a_journal_may_have_any_name_and_the_program_reads_it():
    name = os.fsdecode(b"caf\xe9")
    assert nqueens.count(10, journal=Path(name)).total == 724
    assert program(f"merge {name}") == "724\n"
    with pytest.raises(nqueens.InputError, match=name):
        nqueens.count(11, journal=name)


def test_an_estimate_has_intervals_and_a_forecast():
    result = nqueens.estimate(10, workers=4)
    assert result.count == (724, 724, 724)
    assert result.seconds.low < result.seconds.value < result.seconds.high
    assert result.forecast.workers == 4
    with pytest.raises(TimeoutError, match="time_limit"):
        nqueens.estimate(23, time_limit=1e-3, backend="cpu")


def test_a_board_is_an_object_a_size_or_a_file():
    board = nqueens.Board(4, 5, fixed=[(0, 1)], blocked=np.array([[3, 4]]))
    Path("board.txt").write_text(". Q . . .\n. . . . .\n. . . . .\n. . . . #\n")
    assert nqueens.Board.read("board.txt") == board == pickle.loads(pickle.dumps(board))
    assert eval(repr(board), vars(nqueens)) == board != nqueens.Board(4, 5)
    expected = int(program("count --board board.txt"))
    assert nqueens.count(board).total == nqueens.count(board=Path("board.txt")).total == expected
    assert nqueens.count("6x12").total == nqueens.count((6, 12.0)).total == 52856


def test_a_seed_gives_the_programs_solution():
    columns = nqueens.solve(1000, seed=1).columns
    assert isinstance(columns, np.ndarray)
    assert columns.tolist() == program_json("solve 1000 --seed 1")["solution"]


def test_impossible_and_stopped_are_told_apart():
    impossible = nqueens.solve(3)
    assert (impossible.solved, impossible.complete, impossible.columns) == (False, True, None)
    stopped = nqueens.solve(300, method="backtrack", time_limit=0.05)
    assert (stopped.solved, stopped.complete, stopped.columns) == (False, False, None)


def test_solutions_are_the_programs_list_however_many_buffers_they_fill():
    listed = np.loadtxt(program("list 12").splitlines(), dtype=int)
    assert np.array_equal(list(nqueens.solutions(12)), listed)
    assert len(list(nqueens.solutions(8, unique=True))) == 12
    assert len(list(nqueens.solutions(8, limit=5))) == 5
    assert list(nqueens.solutions(3)) == []
    assert next(nqueens.solutions(3, queens=1)).tolist() == [-1, -1, 0]


def threads_end(threads):
    """The kernel may list a thread for a moment after it is joined."""
    for _ in range(600):
        if not any(thread.exists() for thread in threads):
            return True
        time.sleep(0.1)
    return False


def test_an_abandoned_iterator_ends_its_search():
    before = set(Path("/proc/self/task").iterdir())
    endless = nqueens.solutions(22)
    assert all(nqueens.verify(board) for board in itertools.islice(endless, 3))
    searchers = set(Path("/proc/self/task").iterdir()) - before
    assert searchers
    del endless
    assert threads_end(searchers)


def test_a_list_that_is_cut_short_says_so():
    listed = nqueens.solutions(24, time_limit=0.1)
    with pytest.raises(TimeoutError):
        sum(1 for _ in listed)
    with pytest.raises(RuntimeError, match="cut short"):
        next(listed)


def test_verify_names_the_faults():
    assert nqueens.verify([1, 3, 0, 2]).valid
    assert nqueens.verify(np.array([2, 4, 1, 3], np.uint64), one_based=True)
    assert nqueens.verify([1, None, 0, -1], queens=2)
    wrong = nqueens.verify([1, 3, 0, 3], nqueens.Board(4, fixed=[(3, 2)], blocked=[(0, 1)]))
    assert not wrong
    assert wrong.attacks == [((1, 3), (3, 3), "column")]
    assert (wrong.missing_fixed, wrong.on_blocked) == ([(3, 2)], [(0, 1)])


def test_verify_reads_files():
    Path("answers").write_text("2 4 1 3\n1 2 3 4\n")
    verdict = nqueens.verify("answers", one_based=True, header=False, index=False)
    assert not verdict
    assert (verdict.placements, verdict.invalid, verdict.faults[0]["line"]) == (2, 1, 2)


def queens_drawn(drawable):
    uses = ElementTree.fromstring(drawable._repr_svg_()).iter("{http://www.w3.org/2000/svg}use")
    return [int(use.get("x")) for use in uses if "#queen" in use.attrib.values()]


def test_boards_draw_themselves():
    assert queens_drawn(nqueens.solve(4)) == [1, 3, 0, 2]
    assert queens_drawn(nqueens.verify([0, 0, 1])) == [0, 0, 1]
    assert queens_drawn(nqueens.Board(5, fixed=[(2, 4)])) == [4]
    assert queens_drawn(nqueens.draw(list(nqueens.solutions(4)))) == [1, 3, 0, 2, 2, 0, 3, 1]
    assert queens_drawn(nqueens.draw([[1, None], [None, 0]])) == [1, 0]
    for run in nqueens.evolve(9), nqueens.Evolution(9):
        assert queens_drawn(run) == run.best.tolist()
    assert nqueens.solve(3)._repr_svg_() is None
    assert nqueens.solve(10**5)._repr_svg_() is None


def test_a_sample_is_an_array_of_solutions():
    drawn = nqueens.sample(30, count=5, seed=1)
    assert drawn.solutions.shape == (5, 30)
    assert not nqueens.conflicts(drawn.solutions).any()
    assert drawn.effective_size > 5
    assert nqueens.sample(3).solutions.shape == (0, 3)


def test_a_heat_map_is_an_array_of_squares():
    exact = nqueens.heatmap(8)
    assert exact.counts.sum(axis=0).tolist() == [92] * 8
    assert exact.svg.startswith("<svg")
    estimated = nqueens.heatmap(40, time_limit=2)
    assert estimated.shares.sum() == pytest.approx(40)
    assert estimated.errors.shape == (40, 40)


def test_a_large_estimate_is_a_logarithm():
    result = nqueens.estimate(100, time_limit=2)
    value, low, high = result.log_count
    assert abs(value - 270.274) < 3 * (high - low)
    assert result.count is None


def test_a_board_carries_its_rules():
    board = nqueens.Board(7, rules="toroidal", blocked=[(0, 0)])
    assert pickle.loads(pickle.dumps(board)) == board != nqueens.Board(7, blocked=[(0, 0)])
    assert nqueens.count(board).total == 24
    assert nqueens.count(7, rules="toroidal").total == 28
    assert nqueens.verify([2, 1, 0], rules="semiqueen")
    assert nqueens.solve(10, rules="superqueen").board.rules == "superqueen"
