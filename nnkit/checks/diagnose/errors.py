"""Answers that gave no result: what stopped them, and what that usually means."""

import builtins
import re

from nnkit.checks.diagnose.diagnosis import UNANSWERED
from nnkit.checks.exercise import Fault, Part
from nnkit.checks.probe import Outcome

# Glosses on Python's and NumPy's messages. One that is reworded just goes without.
GLOSSES = {
    "matmul:": "`A @ B` needs as many columns in A as there are rows in B. Print both shapes: "
    "is one the wrong way round, or lacking its bias entry?",
    "not aligned": "A dot product needs the two inner sizes to agree. Print both shapes.",
    "could not be broadcast": "`*`, `+` and `-` pair entries off, so the shapes must fit. "
    "Print both shapes.",
    "truth value of an array": "`if`, `and`, `or` and `max` want one value, and got a whole array. "
    "Compare entry by entry, or use `np.where`, `.all()` or `.any()`.",
    "must be square": "This needs a square matrix. Print the shape of the one that you gave it.",
    "core dimension": "The sizes of the matrix and the vector do not fit. Print both shapes.",
    "Singular matrix": "This matrix has no inverse. Is the product the right way round?",
    "out of bounds": "An index ran past the end. Counting starts at 0. If the index came from "
    "another array, print that one's shape: did it run along the axis that you meant?",
    "Incompatible dimensions": "The matrix needs one row for each target. Is it transposed?",
    "zero-size array": "Nothing was left to choose from. Print the mask that picks the entries.",
    "index out of range": "An index ran past the end: n items have the indices 0 to n − 1.",
    "too many indices": "This array has fewer axes than your index. Print its shape.",
    "cannot reshape array": "`reshape` keeps every entry, so the new sizes must multiply to the "
    "old count. Either the sizes are wrong, or the array already is.",
    "boolean index did not match": "A mask needs one True or False for each entry of the axis that "
    "it picks from. Print both shapes.",
    "values to unpack": "The names left of `=` or after `for` are not as many as the things given.",
    "inhomogeneous": "The pieces differ in shape, so they make no array. Print each shape.",
    "Cannot cast ufunc": "An array of integers cannot take fractions in place. Make a new array.",
    "arrays can be converted to Python scalars": "Something that takes one number, such as "
    "`float` or a function from `math`, was given an array.",
    "is not defined": "Check the spelling, and that the cell which defines this name has been run.",
    "positional argument": "Something is called with too many arguments, or too few.",
    "'NoneType'": "Something here is None, which is what a function without `return` gives.",
    "'ellipsis'": "A `...` is still standing in for part of an answer.",
}


def explain(message: str) -> str:
    """What an exception's message usually means, or nothing."""
    return next((meaning for words, meaning in GLOSSES.items() if words in message), "")


def _is_about_the_call(message: str) -> bool:
    return not message.startswith(("ValueError", "IndexError")) or "unpack" in message


def facts(message: str) -> tuple[str, list[str]]:
    """An exception's class, and the sizes and quoted names that it gives: all but its wording."""
    kind, _, text = message.partition(":")
    text = re.sub(r"length-1|0-dimensional", "", text)  # two NumPys' words for one thing
    return kind, re.findall(r"-?\d+|(?<=')[\w.]+(?=')", text)


def interruption(part: Part, outcome: Outcome) -> Fault:
    match outcome.status:
        case "missing":
            return Fault(
                UNANSWERED,
                f"Nothing is called `{part.answer}`. Run the cell that defines it, "
                "and keep that name.",
            )
        case "blank" if part.kind == "function":
            return Fault(UNANSWERED, "Replace the `raise` line, run that cell, then this one.")
        case "blank":
            return Fault(UNANSWERED, "Replace each `...`, run that cell, then this one.")
        case "timeout":
            return Fault(
                "Did not finish",
                f"It was stopped after {part.seconds:g} seconds; a right answer needs far less. "
                "Is there a loop whose condition never changes?",
            )
        case "delegated":
            return Fault(
                "The library did the work",
                f"Your answer calls `{outcome.message}`, which is what this exercise asks "
                "you to write. Build it from NumPy's arithmetic.",
            )
    if not outcome.line:  # the error passed through no line of the student's
        return Fault(
            "The check could not use your answer",
            # Of the check's own arithmetic, a gloss would blame code that the student never wrote.
            (explain(outcome.message) if _is_about_the_call(outcome.message) else "")
            or "Compare what it takes and what it gives with the task: kinds, shapes and order.",
        )
    kind = outcome.message.partition(":")[0]
    # Only these: a class of the student's own could carry a hidden input out in its name.
    familiar = hasattr(builtins, kind) or kind in ("AxisError", "LinAlgError")
    name = f"Your code raised {kind if familiar else 'an error'}"
    return Fault(name, explain(outcome.message))
