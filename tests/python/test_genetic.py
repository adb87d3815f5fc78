import copy
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import nqueens
from helpers import program, program_json, python

SETTINGS = [
    {},
    {"population": 1e3, "seed": 2**64 - 1, "offspring": 300, "tournament": 3},
    {"crossover": "multi", "cuts": 2, "crossover_probability": 0.1 + 0.2, "elitism": False},
    {"mutation": "scramble", "mutation_probability": 1e-2, "selection": "rank", "elites": 2},
    {"islands": 3, "migration_interval": 4, "local_search": 5, "fitness": "tally"},
]


def as_flags(settings):
    return " ".join(
        "--no-elitism" if value is False else f"--{name.replace('_', '-')} {value}"
        for name, value in settings.items()
    ).replace("1000.0", "1000")


@pytest.mark.parametrize("settings", SETTINGS)
def test_a_seed_gives_the_programs_run(settings):
    run = nqueens.evolve(40, generations=30, log="ours.csv", **settings)
    expected = program_json(f"evolve 40 --generations 30 --log log.csv {as_flags(settings)}")
    assert run.best.tolist() == expected.pop("best")
    del expected["seconds"]
    assert {key: getattr(run, key) for key in expected} == expected
    assert Path("ours.csv").read_text() == Path("log.csv").read_text()
    pd.testing.assert_frame_equal(
        pd.DataFrame(run.history), pd.read_csv("log.csv"), check_dtype=False, rtol=1e-8
    )


def test_keywords_override_a_config_file():
    Path("run.toml").write_text("n_queens = 20\npopulation = 30\nseed = 5\n")
    run = nqueens.evolve(config="run.toml", seed=6, generations=0, history=False)
    assert (len(run.best), run.evaluations, run.seed, len(run.history)) == (20, 30, 6, 0)


def test_a_checkpoint_resumes_and_a_result_can_be_pickled():
    nqueens.evolve(50, generations=5, checkpoint="saved")
    resumed = pickle.loads(pickle.dumps(nqueens.evolve(50, generations=9, checkpoint="saved")))
    assert np.array_equal(resumed.history, nqueens.evolve(50, generations=9).history[6:])


def test_a_log_that_fails_does_not_lose_the_result():
    code = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))
print(nqueens.evolve(50, generations=20, log="log.csv").generation)
"""
    outcome = python(code)
    assert outcome.stdout == "20\n"
    assert f"RuntimeWarning: cannot write '{Path.cwd()}/log.csv'" in outcome.stderr


@pytest.mark.parametrize("settings", SETTINGS)
def test_an_evolution_is_the_run_of_evolve(settings):
    evolution = nqueens.Evolution(12, **settings)
    evolution.step(10)
    evolution.population = np.asfortranarray(evolution.population, np.uint8)
    evolution.step()
    run = nqueens.evolve(12, generations=11, keep_going=True, **settings)
    assert np.array_equal(evolution.history, run.history)
    assert np.array_equal(evolution.best, run.best)
    for key in "generation", "solved", "best_conflicts", "evaluations", "mean_fitness", "backend":
        assert getattr(evolution, key) == getattr(run, key)


def test_setting_what_an_object_would_ignore_is_an_error():
    evolution = nqueens.Evolution(8)
    for owner, name in (evolution, "mutation_rate"), (nqueens.Board(8), "rules"):
        with pytest.raises(AttributeError, match=name):
            setattr(owner, name, 0.1)


def test_an_evolution_is_steered_pickled_saved_and_loaded():
    evolution = nqueens.Evolution(nqueens.Board(30, fixed=[(2, 5)]), tournament=3, solutions=9)
    evolution.step(5)
    unsteered = copy.deepcopy(evolution)
    evolution.mutation_probability = 0.1
    evolution.steer(selection="rank", mutation="conflict")
    with pytest.raises(nqueens.InputError, match="cuts"):
        evolution.cuts = 30
    assert (evolution.mutation_probability, evolution.selection, evolution.cuts) == (0.1, "rank", 1)
    evolution.save("saved")
    twin, loaded = pickle.loads(pickle.dumps(evolution)), nqueens.Evolution.load("saved")
    for each in evolution, twin, loaded, unsteered:
        each.step(300)
    assert twin.settings == evolution.settings
    assert np.array_equal(twin.history, evolution.history)
    assert np.array_equal(loaded.history, evolution.history[6:])
    assert np.array_equal(loaded.solutions, evolution.solutions)
    assert not np.array_equal(unsteered.population, evolution.population)
    assert nqueens.status("saved").settings["mutation"] == "conflict"
    resumed = nqueens.evolve(checkpoint="saved", generations=305)
    assert resumed.mean_fitness == evolution.mean_fitness
    Path("other").write_text("precious")
    for use in evolution.save, nqueens.Evolution.load:
        with pytest.raises(nqueens.InputError, match="not a checkpoint"):
            use("other")


def test_a_callback_sees_each_generation_and_can_stop_the_run():
    seen = []
    run = nqueens.evolve(40, on_generation=seen.append)
    assert seen == run.history.tolist()
    stopped = nqueens.evolve(500, on_generation=lambda each: each.generation == 3)
    assert (stopped.stopped, stopped.generation) == (True, 3)
    with pytest.raises(ZeroDivisionError):
        nqueens.evolve(500, checkpoint="saved", on_generation=lambda g: 1 / (g.generation - 4))
    assert nqueens.status("saved").generation == 4


def test_evolve_takes_a_board_and_a_start_and_collects_solutions():
    board = nqueens.Board(8, fixed=[(3, 1), (4, 3)])
    found = nqueens.evolve(board, solutions=2).solutions
    assert sorted(found.tolist()) == [each.tolist() for each in nqueens.solutions(board)]
    assert nqueens.evolve(board=nqueens.Board(4, fixed=[(0, 0)])).impossible
    solution = nqueens.solve(200).columns
    np.savetxt("start.txt", [solution], fmt="%d")
    for start in solution, [solution.tolist()], "start.txt":
        assert nqueens.evolve(200, start=start).generation == 0


def test_a_board_of_ones_own_joins_the_run():
    evolution = nqueens.Evolution(300, population=20)
    boards = evolution.population
    assert nqueens.conflicts(boards).min() == evolution.best_conflicts > 0
    boards[7] = nqueens.solve(300).columns
    assert np.all(nqueens.conflicts(evolution.population) > 0)
    evolution.population = boards
    evolution.step()
    assert evolution.solved
    assert evolution.history["best_conflicts"][-1] == 0


def test_a_sweep_writes_the_programs_files_and_its_tables_go_into_pandas():
    result = nqueens.sweep(
        range(8, 17, 8),
        crossover=["pmx", "order"],
        mutation="swap",
        mutation_probability=np.array([0, 0.5]),
        elites=[1],
        population=(20, 100),
        generations=3,
        replicates=4,
        out="ours",
    )
    flags = (
        "sweep 8 16 --crossover pmx order --mutation swap --mutation-probability 0 0.5 --elites 1 "
        "--population 20 100 --generations 3 --replicates 4 --no-plots"
    )
    assert str(result) == program(flags)
    assert result.csv.read_text() == Path("sweep", result.csv.name).read_text()
    cells = pd.DataFrame(result.cells)
    assert len(cells) == 32
    assert np.isinf(cells.query("solved == 0").expected_evaluations.min())
    assert result.comparisons == program_json(flags)["comparisons"]
    assert Path("ours/plots/scaling.png").absolute() in result.pictures


def test_a_stopped_sweep_continues():
    assert not nqueens.sweep(16, replicates=1, time_limit=1e-9).complete
    result = nqueens.sweep(16, replicates=1, plots=False)
    assert (result.complete, result.runs_done, result.pictures) == (True, 120, [])
    assert not nqueens.sweep(16, replicates=1, time_limit=1e-9).complete  # It lacks its plots.
