"""Runs a call into the library so that it shows progress and Ctrl-C can stop it.

Python handles a signal only on its main thread, and only between bytecodes. So the call goes to a
thread of its own, where it releases the GIL, and the caller's thread watches it.
"""

import atexit
import contextlib
import os
import sys
import threading
from collections.abc import Callable
from concurrent import futures
from typing import Any, TypeVar

from . import _core
from ._errors import flags_as_keywords

_Result = TypeVar("_Result")

POLL_SECONDS = 0.1
_DEFAULT_WIDTH = 80

_running: dict[threading.Thread, _core.Job] = {}


def wait_briefly(future: futures.Future[Any]) -> None:
    futures.wait([future], POLL_SECONDS)


def run(
    work: Callable[[_core.Job], _Result],
    quiet: object = True,
    wait: Callable[[futures.Future[Any]], None] = wait_briefly,
) -> _Result:
    """Returns `work(job)`. Until then, it calls `wait` again and again."""
    job = _core.Job(bool(quiet), *_screen())
    future: futures.Future[_Result] = futures.Future()
    thread = threading.Thread(target=_work_on, args=(work, job, future), daemon=True)
    try:
        thread.start()
        while not future.done():
            wait(future)
            _show(job)
    except BaseException:
        # The library saves its journal or checkpoint on the way out, so wait for that.
        job.stop()
        if not future.cancel():
            futures.wait([future])
        raise
    finally:
        _show(job)
    return future.result()


def _work_on(
    work: Callable[[_core.Job], _Result], job: _core.Job, future: futures.Future[_Result]
) -> None:
    if not future.set_running_or_notify_cancel():
        return
    _running[threading.current_thread()] = job
    try:
        try:
            result = work(job)
        finally:
            job.erase_progress()
        future.set_result(result)
    except BaseException as error:
        future.set_exception(error)
    finally:
        del _running[threading.current_thread()]


def _screen() -> tuple[int, bool]:
    """The width for a progress bar, or 0 for a log; and whether stderr is a terminal."""
    if "ipykernel" in sys.modules:
        return _DEFAULT_WIDTH, False
    with contextlib.suppress(AttributeError, OSError, ValueError):
        if sys.stderr.isatty():
            return os.get_terminal_size(sys.stderr.fileno()).columns or _DEFAULT_WIDTH, True
    return 0, False


def _show(job: _core.Job) -> None:
    if text := job.take_notes():
        # A lost message must not end a long run.
        with contextlib.suppress(AttributeError, OSError, ValueError):
            sys.stderr.write(flags_as_keywords(text))
            sys.stderr.flush()


@atexit.register
def _stop_all() -> None:
    """A job that a daemon thread began would otherwise be cut off with its files unsaved."""
    for thread, job in _running.copy().items():
        job.stop()
        thread.join()
