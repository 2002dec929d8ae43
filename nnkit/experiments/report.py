"""Measurements as a table for people, and as records for programs."""

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from nnkit.experiments.measurement import Measurement


def records(results: dict[str, list[Measurement]]) -> list[dict[str, str | float | None]]:
    return [
        {
            "experiment": name,
            "metric": row.metric,
            "published": row.published,
            "measured": None if row.measured is None else round(row.measured, 2),
        }
        for name, rows in results.items()
        for row in rows
    ]


def table(results: dict[str, list[Measurement]]) -> Group:
    """The figures, with each distinct note numbered and printed once below them."""
    figures = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in ("experiment", "metric"):
        figures.add_column(heading, overflow="fold")
    for heading in ("published", "measured", "spread", "note"):
        figures.add_column(heading, justify="right", no_wrap=True)
    numbers: dict[str, int] = {}
    for name, rows in results.items():
        for i, row in enumerate(rows):
            figures.add_row(
                name if i == 0 else "",
                row.metric,
                _percent(row.published),
                _percent(row.measured, missing="not run"),
                _percent(row.spread),
                str(numbers.setdefault(row.note, len(numbers) + 1)) if row.note else "",
            )
        figures.add_row()
    legend = "Figures are in percent. The spread is the standard deviation over folds or runs."
    notes = [Text(f"{number}. {note}") for note, number in numbers.items()]
    return Group(figures, Text(legend), *notes)


def _percent(value: float | None, missing: str = "-") -> str:
    return missing if value is None else f"{value:.1f}"
