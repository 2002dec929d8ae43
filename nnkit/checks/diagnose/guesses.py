"""A hint may end with a guess at the cause of its symptom, for when the code cannot be read."""

import re

from nnkit.checks.diagnose.diagnosis import Slip

MARK = "One cause: "
LIKELY = 1.75  # the dearest edit that is likelier to be the cause than a fluke
FILLERS = {"the", "and", "not", "for", "are", "with"}
VAGUE = {"missing", "wrong", "too", "many", "one", "should", "where", "that", "another", "out"}


def is_guessed(hint: str) -> bool:
    return MARK in hint


def is_cause(slip: Slip, hint: str) -> bool:
    """Whether an edit that mends a symptom is likely, or else is what the author guessed."""
    agrees = (words(slip.name) & words(hint.partition(MARK)[2])) - VAGUE
    return bool(slip.name and (slip.cost <= LIKELY or agrees))


def words(text: str) -> set[str]:
    return set(re.findall(r"\w{3,}", text.casefold())) - FILLERS


def replaced(hint: str, cause: str = "") -> str:
    """What is certain, and then the cause that was found in place of any guess."""
    return f"{hint.partition(MARK)[0]}{cause}".strip() if is_guessed(hint) else hint
