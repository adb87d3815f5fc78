"""The notebook, and the Python in the docs."""

import doctest
import re

import nbformat
import pytest
from nbclient import NotebookClient

import nqueens
from helpers import ROOT


def test_the_notebook_runs_and_draws():
    notebook = nbformat.read(ROOT / "docs/tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=600).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    kinds = [kind for output in outputs for kind in output.get("data", {})]
    assert kinds.count("image/png") == 4
    assert kinds.count("image/svg+xml") >= 2
    assert not [output for output in outputs if "Warning" in output.get("text", "")]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_docs_examples_run_and_print_what_they_say(page, capsys):
    code = "".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
    exec(code, {})
    promised = re.findall(r"^print.*# (.*)", code, re.MULTILINE)
    assert promised
    assert capsys.readouterr().out.splitlines() == promised


@pytest.mark.parametrize("module", [nqueens, nqueens._evolution])
def test_the_docstrings_examples(module):
    failed, attempted = doctest.testmod(module)
    assert attempted > 0
    assert failed == 0
