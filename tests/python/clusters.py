"""A Dask cluster on loopback, whose workers are processes that a test can kill."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

from distributed import Client, LocalCluster

import nqueens


@contextmanager
def cluster():
    """Gives a client, and a function that starts a worker with some environment variables."""
    with ExitStack() as stack:
        local = stack.enter_context(
            LocalCluster(
                n_workers=0,
                host="127.0.0.1",
                scheduler_port=0,
                dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
            )
        )

        def add_worker(**environment):
            flags = "--nthreads 1 --no-nanny --no-dashboard --host 127.0.0.1 --memory-limit 0"
            command = [sys.executable, "-B", "-m", "dask", "worker", local.scheduler_address]
            worker = subprocess.Popen(command + flags.split(), env=os.environ | environment)
            stack.callback(worker.wait)
            stack.callback(worker.kill)
            return worker

        yield stack.enter_context(Client(local)), add_worker


def await_units(journal, more_than=0):
    """Waits for the journal to grow, and returns its units."""
    for _ in range(12_000):
        if (
            journal.exists()
            and (done := nqueens.status(journal, quiet=True).units_done) > more_than
        ):
            return done
        time.sleep(0.01)
    raise TimeoutError(journal)
