"""Progress, Ctrl-C, threads, forks, and the end of the interpreter."""

import re
import sys

import pytest

import nqueens
from helpers import program_json, python

# Sends Ctrl-C from another thread, which can run only if the call releases the GIL.
INTERRUPT = """
import os, signal, threading, time
def interrupt_when(is_ready):
    def wait():
        while not is_ready():
            time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGINT)
    threading.Thread(target=wait, daemon=True).start()
def interrupt_after_work():
    start = time.process_time()
    interrupt_when(lambda: time.process_time() > start + 0.3)
signal.signal(signal.SIGINT, signal.default_int_handler)
"""


def interrupted(set_up, call, afterwards):
    outcome = python(f"{INTERRUPT}{set_up}\ntry: {call}\nexcept KeyboardInterrupt: {afterwards}")
    assert outcome.returncode == 0, outcome.stderr
    return outcome.stdout


@pytest.mark.parametrize(
    "call",
    [
        "nqueens.count(30, backend='cpu')",
        "nqueens.estimate(30, backend='cpu', time_limit='1d')",
        "nqueens.solve(300, method='backtrack')",
        "sum(1 for _ in nqueens.solutions(32))",
        "nqueens.evolve(1e6, population=5, fitness='pairs', backend='cpu')",
        "nqueens.Evolution(1e6, population=5, fitness='pairs', backend='cpu')",
        "nqueens.sweep(1000, replicates=1000, backend='cpu')",
        "nqueens.bench(backend='cpu')",
        "nqueens.conflicts(numpy.broadcast_to(0, (10**6, 10**6)))",
    ],
)
def test_ctrl_c_stops_a_call_and_the_interpreter_goes_on(call):
    set_up = "import numpy; interrupt_after_work()"
    assert interrupted(set_up, call, "print(nqueens.count(8).total)") == "92\n"


def test_ctrl_c_leaves_a_journal_that_resumes():
    count = "nqueens.count(19, journal='j', threads=1, backend='cpu')"
    has_a_record = "lambda: os.path.exists('j') and '\\ndone' in open('j').read()"
    assert interrupted(f"interrupt_when({has_a_record})", count, "print('stopped')") == "stopped\n"
    status = program_json("status j")
    assert 0 < status["units_done"] < status["units_total"]
    assert status["units_unchecked"] == 0
    assert nqueens.count(19, journal="j").total == 4968057848


def test_ctrl_c_leaves_an_evolution_that_goes_on_as_the_same_run():
    set_up = "evolution = nqueens.Evolution(40, population=5000); interrupt_after_work()"
    afterwards = (
        "evolution.step(); straight = nqueens.Evolution(40, population=5000); "
        "straight.step(evolution.generation); "
        "print((straight.population == evolution.population).all())"
    )
    assert interrupted(set_up, "evolution.step(10**9)", afterwards) == "True\n"


def test_the_interpreter_can_end_during_a_call():
    outcome = python("""
import os, threading, time
endless = nqueens.solutions(20)
next(endless)
threading.Thread(target=lambda: nqueens.count(26, journal="j", backend="cpu"), daemon=True).start()
while not (os.path.exists("j") and "\\ndone" in open("j").read()):
    time.sleep(0.05)
""")
    assert outcome.returncode == 0, outcome.stderr
    assert program_json("status j")["units_unchecked"] == 0


@pytest.mark.parametrize("call", ["nqueens.conflicts(boards)", "next(endless)"])
def test_the_interpreter_can_end_quietly_while_a_daemon_thread_calls(call):
    outcome = python(f"""
import numpy, threading, time
boards, endless = numpy.zeros((1000, 32), int), nqueens.solutions(32)
def call_forever():
    while True: {call}
threading.Thread(target=call_forever, daemon=True).start()
time.sleep(0.3)
""")
    assert (outcome.returncode, outcome.stderr) == (0, "")


def test_an_evolution_that_another_thread_steps_never_makes_the_caller_wait():
    outcome = python("""
import threading, time
evolution = nqueens.Evolution(50, quiet=True)
threading.Thread(target=evolution.step, args=[10**9], daemon=True).start()
start = time.process_time()
while time.process_time() < start + 0.3: time.sleep(0.05)
print(evolution.generation)
evolution.population
""")
    assert outcome.stdout == "0\n"
    assert "RuntimeError: another thread" in outcome.stderr


def test_a_forked_process_can_drop_what_it_inherits_and_make_its_own():
    outcome = python("""
import os
evolution, endless = nqueens.Evolution(64, population=5000, threads=3), nqueens.solutions(20)
if os.fork() == 0:
    for use in evolution.step, lambda: next(endless):
        try: use()
        except RuntimeError as error: print("fork" in str(error))
    evolution = endless = use = None
    print(nqueens.Evolution(64, population=5000, threads=3).generation)
else:
    print(os.wait()[1])
""")
    assert outcome.stdout == "True\nTrue\n0\n0\n"


def test_progress_is_a_bar_in_a_notebook_and_lines_in_a_log(capsys, monkeypatch):
    def shown(**keywords):
        nqueens.evolve(99, generations=1e9, keep_going=True, cuts=2, time_limit=3, **keywords)
        printed = capsys.readouterr()
        assert printed.out == ""
        return printed.err

    note = "nqueens: cuts have no effect[^\n]*\n"
    assert re.fullmatch(note + r"nqueens: \d+ of 1000000000 generations, .* left\n", shown())
    assert shown(quiet=True) == ""
    monkeypatch.setitem(sys.modules, "ipykernel", None)
    assert re.fullmatch(note + r"(\r\[#*-+\] [^\r\n\x1b]* left *)+\r +\r", shown())
