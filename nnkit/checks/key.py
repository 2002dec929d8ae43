"""A key: what the reference and each known mistake did on a set of cases. Numbers, not code."""

import gzip
import json
from dataclasses import dataclass, field
from pathlib import Path

from nnkit.checks.data import Case, Plain, decode, encode
from nnkit.checks.probe import Outcome

KEY_FILE = "key.json.gz"
KEY_FORMAT = 1


@dataclass(frozen=True)
class KnownMistake:
    name: str
    hint: str
    outcomes: list[Outcome]


@dataclass(frozen=True)
class PartKey:
    cases: list[Case]
    expected: list[Plain]
    mistakes: list[KnownMistake] = field(default_factory=list)


@dataclass(frozen=True)
class ExerciseKey:
    points: float
    parts: list[PartKey]

    @property
    def cases(self) -> list[list[Case]]:
        return [part.cases for part in self.parts]


@dataclass(frozen=True)
class Key:
    assignment: str
    exercises: dict[str, ExerciseKey]

    def to_data(self) -> dict[str, Plain]:
        exercises = {
            name: {"points": key.points, "parts": [_part_to_data(part) for part in key.parts]}
            for name, key in self.exercises.items()
        }
        return {"format": KEY_FORMAT, "assignment": self.assignment, "exercises": exercises}

    def to_bytes(self) -> bytes:
        # Compressed, so that a stray double-click does not spoil a hand calculation.
        return gzip.compress(json.dumps(self.to_data()).encode(), mtime=0)

    @classmethod
    def read(cls, path: Path) -> "Key":
        data = json.loads(gzip.decompress(path.read_bytes()))
        if data["format"] > KEY_FORMAT:
            raise ValueError(f"{path} was made by a newer nnkit. Upgrade nnkit to use it.")
        exercises = {
            name: ExerciseKey(key["points"], [_part_from_data(part) for part in key["parts"]])
            for name, key in data["exercises"].items()
        }
        return cls(data["assignment"], exercises)


def _part_to_data(part: PartKey) -> dict[str, Plain]:
    mistakes = [
        {"name": one.name, "hint": one.hint, "outcomes": [o.to_data() for o in one.outcomes]}
        for one in part.mistakes
    ]
    return {"cases": encode(part.cases), "expected": part.expected, "mistakes": mistakes}


def _part_from_data(data: dict[str, Plain]) -> PartKey:
    mistakes = [
        KnownMistake(one["name"], one["hint"], [Outcome(**o) for o in one["outcomes"]])
        for one in data["mistakes"]
    ]
    return PartKey(decode(data["cases"]), data["expected"], mistakes)
