"""A verdict as a card, in HTML and in plain text."""

import re
import textwrap
from dataclasses import dataclass
from html import escape

from nnkit.checks.judge import UNANSWERED, Diagnosis, Verdict

# A border and a tint only: the text keeps the theme's colour, light or dark.
GREEN, ORANGE, GREY = "0, 158, 115", "213, 94, 0", "128, 128, 128"


@dataclass(frozen=True)
class _Entry:
    symbol: str
    label: str
    diagnosis: Diagnosis


class Card:
    def __init__(self, verdict: Verdict) -> None:
        self._entries = _entries(verdict)
        names = {diagnosis.name for diagnosis in verdict.diagnoses if diagnosis}
        self._colour = GREEN if not names else GREY if names == {UNANSWERED} else ORANGE

    def __repr__(self) -> str:
        lines = []
        for entry in self._entries:
            lines.append(f"{entry.symbol} {entry.label}: {entry.diagnosis.name}")
            lines += textwrap.wrap(
                entry.diagnosis.hint, 96, initial_indent="  ", subsequent_indent="  "
            )
            for label, text in entry.diagnosis.details:
                lines.append(f"  {label:<9}" + text.replace("\n", "\n" + " " * 11))
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        style = (
            f"border-left: 4px solid rgb({self._colour}); padding: 4px 12px; max-width: 56em; "
            f"background-color: rgba({self._colour}, 0.09); line-height: 1.5"
        )
        body = "".join(map(_html, self._entries))
        # The two ignore classes keep MathJax away from a dollar sign in a student's text.
        return f'<div class="nnkit-card tex2jax_ignore mathjax_ignore" style="{style}">{body}</div>'


@dataclass(frozen=True)
class Marks:
    """What a check returns. nbgrader reads its `repr` as the cell's score."""

    points: float
    out_of: float

    def __repr__(self) -> str:
        return repr(float(self.points))

    def __bool__(self) -> bool:
        return self.points == self.out_of

    def _repr_html_(self) -> str:
        unit = "mark" if self.out_of == 1 else "marks"
        return f"<small>{self.points:g} of {self.out_of:g} {unit}</small>"


def _entries(verdict: Verdict) -> list[_Entry]:
    """An entry for each thing to say; parts with the same news share one."""
    news: dict[tuple[str, str], tuple[Diagnosis, list[str]]] = {}
    for part, diagnosis in zip(verdict.exercise, verdict.diagnoses, strict=True):
        said = diagnosis or Diagnosis("Passed")
        alike = said.name == UNANSWERED or part.kind == "function" or not diagnosis
        news.setdefault((said.name, said.hint if alike else part.label), (said, []))[1].append(
            part.label
        )
    symbols = {"Passed": "✓", UNANSWERED: "○"}
    return [
        _Entry(symbols.get(said.name, "✗"), ", ".join(labels), said)
        for said, labels in news.values()
    ]


def _html(entry: _Entry) -> str:
    said = entry.diagnosis
    hint = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(said.hint))
    rows = "".join(
        '<div style="display: flex; margin-top: 2px">'
        f'<div style="min-width: 5.5em; opacity: 0.75">{escape(label)}</div>'
        '<div style="font-family: monospace; white-space: pre-wrap; overflow: auto">'
        f"{escape(text)}</div></div>"
        for label, text in said.details
    )
    return (
        f'<div style="margin: 4px 0">{entry.symbol} {escape(entry.label)}: '
        f"<strong>{escape(said.name)}</strong><div>{hint}</div>{rows}</div>"
    )
