"""Carries a count's pieces to an executor's workers, and their reports back."""

import os
import socket
import threading
import time
import uuid
from collections.abc import Callable
from concurrent import futures
from typing import Any, TypeVar

from . import _core
from ._errors import InputError, MachineError
from ._job import POLL_SECONDS, run

_Result = TypeVar("_Result")

_START_POLL_SECONDS = 0.002
_LEAST_PIECE_SECONDS = 0.02

# The counts that this process has ended. A thread that still has one of their pieces drops it.
_ended: set[str] = set()


class _EndedError(Exception):
    pass


def count_piece(count: str, piece: str, _attempt: str) -> tuple[str, str]:
    """Runs on a worker. Returns the name of its slot, and the report."""

    def wait(future: futures.Future[Any]) -> None:
        futures.wait([future], POLL_SECONDS)
        if count in _ended:
            raise _EndedError

    start = time.monotonic()
    report = run(lambda job: _core.count_piece(job, piece), wait=wait)
    # A worker that fails at once would otherwise always be the idle one, and take every piece.
    time.sleep(max(0, start + _LEAST_PIECE_SECONDS - time.monotonic()))
    return f"{socket.gethostname()} {os.getpid()} {threading.get_ident()}", report


class Courier:
    def __init__(self, executor: futures.Executor, piece_time: str) -> None:
        if not isinstance(executor, futures.Executor):
            hint = "; give its .get_executor()" if hasattr(executor, "get_executor") else ""
            kind = type(executor).__name__
            raise InputError(f"executor must be a concurrent.futures.Executor, not {kind}{hint}")
        self.pool = _core.Pool(piece_time)
        self._executor = executor
        self._count = uuid.uuid4().hex
        self._out: dict[futures.Future[tuple[str, str]], int] = {}
        # A pool that forks does so now. Later, its workers would inherit the journal's lock.
        self._submit(os.getpid)

    def _submit(self, function: Callable[..., _Result], *arguments: str) -> futures.Future[_Result]:
        try:
            return self._executor.submit(function, *arguments)
        except Exception as error:
            raise MachineError(f"the executor takes no more work: {error}") from error

    def carry(self, counting: futures.Future[Any]) -> None:
        """Submits the pieces that are due, and waits briefly for a report or the count's end."""
        while (due := self.pool.next_piece()) is not None:
            piece, text = due
            # Dask takes equal calls for one task, so no two attempts may look alike.
            self._out[self._submit(count_piece, self._count, text, uuid.uuid4().hex)] = piece
        seconds = POLL_SECONDS if self._out else _START_POLL_SECONDS
        futures.wait([counting, *self._out], seconds, futures.FIRST_COMPLETED)
        for future in [each for each in self._out if each.done()]:
            piece = self._out.pop(future)
            if future.cancelled():
                self.pool.report_lost(piece, "it was cancelled")
            elif (error := future.exception()) is not None:
                self.pool.report_lost(piece, ascii(error))
            else:
                self.pool.hand_in(piece, *future.result())

    def close(self) -> None:
        if self._out:
            _ended.add(self._count)
        for future in self._out:
            future.cancel()
