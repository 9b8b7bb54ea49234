import shlex
from subprocess import CompletedProcess

import click
import pytest
from click.testing import CliRunner

from webapp.cli import run_command


@pytest.fixture
def petri(tmp_path, monkeypatch):
    """Runs a command in the test's folder and in this process, which spares a second of imports."""
    monkeypatch.chdir(tmp_path)

    def petri(command, stdin=""):
        program = click.Command("petri", callback=lambda: run_command(shlex.split(command)))
        result = CliRunner().invoke(program, input=stdin, catch_exceptions=False)
        return CompletedProcess(command, result.exit_code, result.stdout, result.stderr)

    return petri
