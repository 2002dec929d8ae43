"""An assessment as a card: in HTML, in plain text, and as data for `nnkit status`."""

import re
import textwrap
from dataclasses import asdict, dataclass
from html import escape

from nnkit.checks.assess import Assessment
from nnkit.checks.data import Plain
from nnkit.checks.diagnose.diagnosis import UNANSWERED, Diagnosis

MIME = "application/vnd.nnkit.card+json"
CARD_FORMAT = 1

# A border and a tint only: the text keeps the theme's colour, light or dark.
GREEN, ORANGE, GREY = "0, 158, 115", "213, 94, 0", "128, 128, 128"
PROSE = ("right", "found", "given")  # rows that are sentences


@dataclass(frozen=True)
class _Entry:
    symbol: str
    label: str
    diagnosis: Diagnosis


class Card:
    def __init__(self, verdict: Assessment) -> None:
        self._verdict, self._entries = verdict, _entries(verdict)
        names = {diagnosis.name for diagnosis in verdict.diagnoses if diagnosis}
        self._colour = GREEN if not names else GREY if names == {UNANSWERED} else ORANGE

    def __repr__(self) -> str:
        lines = []
        for entry in self._entries:
            lines.append(f"{entry.symbol} {entry.label}: {entry.diagnosis.name}")
            lines += [f"  {line}: {line.text}" for line in entry.diagnosis.lines]
            for paragraph in entry.diagnosis.hint.splitlines():
                lines += textwrap.wrap(paragraph, 96, initial_indent="  ", subsequent_indent="  ")
            for label, text in entry.diagnosis.details:
                text = textwrap.fill(text, 85) if label in PROSE else text
                lines.append(f"  {label:<9}" + text.replace("\n", "\n" + " " * 11))
        return "\n".join(lines)

    def _repr_mimebundle_(self, **_: object) -> dict[str, Plain]:
        verdict = self._verdict
        parts = [
            {"label": part.label, **_data(said)}
            for part, said in zip(verdict.exercise, verdict.diagnoses, strict=True)
        ]
        marks = {"points": float(verdict.points), "out_of": float(verdict.out_of)}
        return {MIME: {"format": CARD_FORMAT, **marks, "parts": parts}}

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


def _entries(verdict: Assessment) -> list[_Entry]:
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


def _data(said: Diagnosis | None) -> dict[str, Plain]:
    if not said:
        return {"state": "passed", "title": "Passed", "hint": "", "lines": []}
    state = "unanswered" if said.name == UNANSWERED else "failed"
    lines = [asdict(line) for line in said.lines]
    return {"state": state, "title": said.name, "hint": said.hint, "lines": lines}


def _html(entry: _Entry) -> str:
    said = entry.diagnosis
    tint = f"background-color: rgba({ORANGE}, 0.16); padding: 0 6px"
    lines = [_row(str(line), _typed(line.text, tint)) for line in said.lines]
    hints = [f'<div style="margin: 4px 0">{_prose(one)}</div>' for one in said.hint.splitlines()]
    rows = [
        _row(label, f"<div>{_prose(text)}</div>" if label in PROSE else _typed(text))
        for label, text in said.details
    ]
    return (
        f'<div style="margin: 4px 0">{entry.symbol} {escape(entry.label)}: '
        f"<strong>{_prose(said.name)}</strong>{''.join(lines + hints + rows)}</div>"
    )


def _row(label: str, html: str) -> str:
    return (
        '<div style="display: flex; gap: 0.5em; margin-top: 2px">'
        f'<div style="flex: none; min-width: 5em; opacity: 0.75">{escape(label)}</div>{html}</div>'
    )


def _typed(text: str, style: str = "") -> str:
    font = "font-family: monospace; white-space: pre-wrap; overflow: auto"
    return f'<div style="{font}; {style}">{escape(text)}</div>'


def _prose(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
