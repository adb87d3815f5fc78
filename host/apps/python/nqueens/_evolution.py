"""A run of the genetic algorithm, step by step."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import integer_array, paths, takes_keywords, to_flags, whole_number
from ._board import BoardLike
from ._draw import notebook_svg
from ._errors import InputError
from ._evolve import HISTORY, Problem, Start, to_problem, with_arrays
from ._job import run
from ._placement import Columns
from ._types import FileName, Whole

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _keywords

_Value = TypeVar("_Value")


class _Setting(Generic[_Value]):
    """An attribute that steers the run."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, evolution: Evolution | None, owner: type) -> _Value:
        value: Any = self if evolution is None else evolution.settings[self._name]
        return cast("_Value", value)

    def __set__(self, evolution: Evolution, value: _Value) -> None:
        changed: Any = {self._name: value}
        if self._name == "elites" and value is None:
            changed = {"elitism": evolution.elitism}
        elif value is None:
            raise InputError(f"{self._name} cannot be None")
        evolution.steer(**changed)


class Evolution:
    """A run that you step. Between steps you may change its population and its operators.

    The keywords are those of `evolve`. Left alone, it is the same run as with `keep_going`. It can
    be pickled and copied, or saved as a checkpoint.

    >>> evolution = Evolution(64, population=1000, seed=7)
    >>> evolution.step(10)
    >>> evolution.mutation_probability = 0.1
    >>> boards = evolution.population
    >>> boards[0] = boards[0, ::-1]
    >>> evolution.population = boards
    """

    # Setting any other attribute is then an error, where it would have been silently ignored.
    __slots__ = ("__weakref__", "_earlier", "_fields", "_machine", "_native", "_records")

    selection = _Setting[str]()
    tournament = _Setting[int]()
    crossover = _Setting[str]()
    crossover_probability = _Setting[float]()
    cuts = _Setting[int]()
    mutation = _Setting[str]()
    mutation_probability = _Setting[float]()
    local_search = _Setting[int]()
    elitism = _Setting[bool]()
    elites = _Setting[int | None]()
    migration_interval = _Setting[int]()
    restart_after = _Setting[int]()

    @takes_keywords("evolution")
    def __init__(
        self,
        n: BoardLike | None = None,
        *,
        board: BoardLike | None = None,
        start: Start | None = None,
        history: bool = True,
        **options: Unpack[_keywords.Evolution],
    ) -> None:
        """Makes the random start."""
        self._open(to_problem(to_flags("evolution", options), n, board, start), history, options)

    def _open(self, problem: Problem, history: bool, options: Mapping[str, object]) -> None:
        machine = ("backend", "threads", "devices", "fitness", "quiet")
        self._machine = {name: options[name] for name in machine if name in options}
        self._records = bool(history)
        self._earlier = np.empty(0, HISTORY)
        self._native = run(
            lambda job: _core.make_evolution(job, *problem, self._records), options.get("quiet")
        )
        self.step(0)

    def _load(self, checkpoint: FileName, history: bool, options: Mapping[str, object]) -> None:
        flags = to_flags("evolution", options) | {"--checkpoint": paths("the file", checkpoint)}
        self._open(Problem(flags, None, None), history, options)

    @classmethod
    def load(
        cls, checkpoint: FileName, *, history: bool = True, **options: Unpack[_keywords.Conflicts]
    ) -> Evolution:
        """Goes on from a checkpoint that `save` or `evolve` wrote. The history starts empty.

        The keywords say where it runs: `backend`, `threads`, `devices` and `quiet`.
        """
        evolution = cls.__new__(cls)
        evolution._load(checkpoint, history, options)
        return evolution

    def save(self, checkpoint: FileName) -> None:
        """Writes a checkpoint. It replaces an earlier one, but no other kind of file."""
        run(lambda _: self._native.save(*paths("the file", checkpoint)))

    @takes_keywords("steering")
    def steer(self, **options: Unpack[_keywords.Steering]) -> None:
        """Changes several settings at once; each is an attribute too. `offspring` is kept."""
        self._native.steer(to_flags("steering", options))

    @property
    def settings(self) -> dict[str, Any]:
        """A copy of the settings as they now are, by their keywords."""
        return self._native.settings()

    def step(self, generations: Whole = 1) -> None:
        """Runs this many more generations, even after a solution.

        Ctrl-C leaves a whole generation, from which the run can go on.
        """
        steps = whole_number("generations", generations, most=2**63)

        def work(job: _core.Job) -> None:
            self._native.step(job, steps)
            self._fields = with_arrays(self._native.fields())

        run(work, self._machine.get("quiet"))

    @property
    def population(self) -> Columns:
        """A copy of every board, island by island. To change the run, assign it back.

        Each must be a permutation with any fixed queens. If one is not, nothing is replaced.
        """
        return self._native.population().reshape(-1, len(self.best))

    @population.setter
    def population(self, boards: ArrayLike) -> None:
        array = integer_array("the population", boards)
        if array.ndim != 2:
            raise InputError(
                f"the population needs a row for each board, not the shape {array.shape}"
            )
        self._native.set_population(array)
        self._fields = with_arrays(self._native.fields())

    @property
    def generation(self) -> int:
        """The last one completed. The random start is 0."""
        return int(self._fields["generation"])

    @property
    def solved(self) -> bool:
        return bool(self._fields["solved"])

    @property
    def best(self) -> Columns:
        """The best board so far, those that you gave included."""
        return np.array(self._fields["best"])

    @property
    def best_conflicts(self) -> int:
        return int(self._fields["best_conflicts"])

    @property
    def best_fitness(self) -> float:
        return float(self._fields["best_fitness"])

    @property
    def seed(self) -> int:
        return int(self._fields["seed"])

    @property
    def mean_fitness(self) -> float:
        return float(self._fields["mean_fitness"])

    @property
    def evaluations(self) -> int:
        """The boards scored so far, without those that you gave."""
        return int(self._fields["evaluations"])

    @property
    def trials(self) -> int:
        """Those of local search so far."""
        return int(self._fields["trials"])

    @property
    def solutions(self) -> Columns:
        """A row for each one that `solutions=K` has collected."""
        return np.array(self._fields["solutions"])

    @property
    def backend(self) -> str:
        return str(self._fields["backend"])

    @property
    def history(self) -> NDArray[np.void]:
        """A row for each generation, as it was before you changed it."""
        return np.concatenate([self._earlier, self._native.history().view(HISTORY)])

    def __getstate__(self) -> dict[str, Any]:
        with tempfile.TemporaryDirectory() as folder:
            self.save(file := Path(folder, "checkpoint"))
            saved = file.read_bytes()
        # A checkpoint leaves these out while they have no effect.
        idle = {name: getattr(self, name) for name in ("tournament", "cuts", "migration_interval")}
        history = self.history if self._records else None
        return {"saved": saved, "idle": idle, "history": history, "machine": self._machine}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "checkpoint")).write_bytes(state["saved"])
            self._load(file, state["history"] is not None, state["machine"])
        self.steer(**state["idle"])
        if self._records:
            self._earlier = state["history"]

    def __repr__(self) -> str:
        return (
            f"<Evolution of N={len(self.best)} at generation {self.generation}, "
            f"best_conflicts={self.best_conflicts}>"
        )

    def _repr_svg_(self) -> str | None:
        return notebook_svg(self.best, self._fields["board"])
