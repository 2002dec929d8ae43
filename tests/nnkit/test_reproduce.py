import json
import subprocess
import sys
from pkgutil import resolve_name

import pytest
import typer
from typer.testing import CliRunner

from nnkit.experiments import alvinn, vowels
from nnkit.experiments.catalogue import EXPERIMENTS
from nnkit.experiments.command import reproduce
from nnkit.experiments.measurement import Measurement


@pytest.fixture(autouse=True)
def without_faces(monkeypatch, tmp_path):
    monkeypatch.setenv("NNKIT_DATA", str(tmp_path))


def invoke(*arguments):
    app = typer.Typer()
    app.command()(reproduce)
    return CliRunner().invoke(app, arguments, env={"COLUMNS": "80"})


def test_every_experiment_in_the_catalogue_exists():
    for experiment in EXPERIMENTS.values():
        assert callable(resolve_name(experiment.function))


def test_json_from_parallel_processes_is_only_the_list():
    script = "import typer, nnkit.experiments.command as c; typer.run(c.reproduce)"
    command = [sys.executable, "-c", script, "vowels", "faces", "--json"]
    records = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert {tuple(record) for record in records} == {
        ("experiment", "metric", "published", "measured")
    }
    figures = {(r["experiment"], r["metric"]): (r["published"], r["measured"]) for r in records}
    published, measured = figures["vowels", "accuracy"]
    assert published == 80.2
    assert measured >= 75
    assert figures["vowels", "linear_accuracy"][0] is None
    assert figures["faces", "accuracy"] == (90, None)


def test_the_table_shows_figures_and_each_note_once(monkeypatch):
    def measure(seed):
        return [
            Measurement("accuracy", 80.2, seed, 3.14, "Other [bold]folds."),
            Measurement("linear_accuracy", None, 0.0, None, "Other [bold]folds."),
        ]

    monkeypatch.setattr(vowels, "measure", measure)
    output = invoke("Vowels", "vowels", "--seed", "7").stdout
    lines = [line.split() for line in output.splitlines()]
    assert lines.count(["vowels", "accuracy", "80.2", "7.0", "3.1", "1"]) == 1
    assert ["linear_accuracy", "-", "0.0", "-", "1"] in lines
    assert output.count("Other [bold]folds.") == 1


def test_missing_faces_are_explained_and_are_no_failure():
    result = invoke("faces")
    assert result.exit_code == 0
    assert "not run" in result.stdout
    assert "faces_4.tar.gz is missing" in result.stdout


def test_a_crash_gives_nulls_and_a_failing_exit_code(monkeypatch):
    monkeypatch.setattr(alvinn, "measure", lambda seed: 1 / 0)
    result = invoke("alvinn", "--json")
    assert result.exit_code == 1
    assert '"measured": null' in result.output
    assert "alvinn failed: ZeroDivisionError" in result.output


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [(["vowels", "alvin"], "trepan-heart"), (["--seed", "-1"], "Invalid value")],
)
def test_bad_arguments_are_refused_before_anything_runs(arguments, hint):
    result = invoke(*arguments)
    assert result.exit_code == 2
    assert hint in result.output


def test_the_command_imports_nothing_heavy():
    script = "import sys, nnkit.experiments.command; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
