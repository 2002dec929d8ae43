"""The `nnkit reproduce` command. The experiments are imported only when they run."""

import json
from typing import Annotated

import typer

from nnkit.experiments.catalogue import EXPERIMENTS


def reproduce(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="NAME", help=f"Any of {', '.join(EXPERIMENTS)}. All, if none is named."
        ),
    ] = None,
    seed: Annotated[
        int, typer.Option(min=0, max=2**32 - 1, help="Decides the folds, weights and roads.")
    ] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print only a JSON list.")] = False,
) -> None:
    """Rerun the classic experiments, and print the published figures beside ours."""
    from rich.console import Console

    from nnkit.experiments import report, runner

    chosen = list(dict.fromkeys(name.lower() for name in names or EXPERIMENTS))
    for name in chosen:
        if name not in EXPERIMENTS:
            raise typer.BadParameter(
                f"There is no experiment {name!r}. Choose from: {', '.join(EXPERIMENTS)}.",
                param_hint="NAME",
            )
    with Console(stderr=True).status(f"Running {', '.join(chosen)}"):
        results, failures = runner.run(chosen, seed)
    if as_json:
        typer.echo(json.dumps(report.records(results), indent=2))
    else:
        Console().print(report.table(results))
    for name, error in failures.items():
        typer.echo(f"{name} failed: {error}", err=True)
    if failures:
        raise typer.Exit(1)
