"""Plain data: the only thing that passes from a probe to a judge, or into a key."""

import itertools
import math
import numbers
import operator
from collections.abc import Iterator, Mapping, Set
from typing import Any, TypeAlias

import numpy as np

from nnkit.arrays import Array

Plain: TypeAlias = Any  # None, bool, int, float, str, and lists and dicts of these
Case: TypeAlias = dict[str, Any]  # named inputs: plain data, tuples and NumPy arrays

MAX_ITEMS = 100_000
MAX_DEPTH = 20
MAX_TEXT = 2_000


def plain(thing: object) -> Plain:
    """A bounded copy of `thing` that JSON can hold. Arrays and tuples become lists."""
    room = MAX_ITEMS

    def convert(item: Any, depth: int) -> Plain:
        nonlocal room
        room -= 1
        if room < 0 or depth > MAX_DEPTH:
            raise ValueError("the result is far larger than the exercise asks for")
        if item is None or type(item) in (bool, float):
            return item
        if isinstance(item, str):
            return str(item[:MAX_TEXT])
        if isinstance(item, numbers.Integral) and abs(int(item)) < 2**63:
            return int(item)
        if isinstance(item, numbers.Real):
            return float(item)
        if getattr(item, "is_number", None) is True and item.is_real:  # a SymPy constant
            return float(item)
        if isinstance(item, Mapping):
            return {str(name)[:MAX_TEXT]: convert(part, depth + 1) for name, part in item.items()}
        if hasattr(item, "__array__") and not isinstance(item, type):
            array = np.asarray(item)
            if array.size > room:
                raise ValueError("the result is far larger than the exercise asks for")
            if array.shape == () and isinstance(array.item(), Iterator | Set):
                return f"<{type(array.item()).__name__} that NumPy has not looked into>"
            items = sum(itertools.accumulate(array.shape, operator.mul))  # its rows count too
            if array.dtype == float and items < room:
                room -= items
                return array.tolist()
            return convert(array.tolist(), depth + 1)
        if isinstance(item, set | frozenset):
            item = sorted(item)
        if isinstance(item, list | tuple | range | Iterator):
            return [convert(part, depth + 1) for part in itertools.islice(item, MAX_ITEMS)]
        return "..." if item is ... else f"<{type(item).__name__}>"

    return convert(thing, 0)


def numeric(data: Plain) -> Array | None:
    """`data` as an array, if it is a number or a rectangle of numbers."""
    try:
        array = np.asarray(data)
    except ValueError:
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def close(got: Plain, expected: Plain, rtol: float = 1e-6, atol: float = 1e-9) -> bool:
    """Whether the two have the same structure and nearly the same numbers."""
    if isinstance(expected, list):
        return (
            isinstance(got, list)
            and len(got) == len(expected)
            and all(close(a, b, rtol, atol) for a, b in zip(got, expected, strict=True))
        )
    if isinstance(expected, dict):
        return (
            isinstance(got, dict)
            and got.keys() == expected.keys()
            and all(close(got[name], expected[name], rtol, atol) for name in expected)
        )
    if isinstance(expected, str):
        return isinstance(got, str) and got.strip().casefold() == expected.strip().casefold()
    if expected is None or not isinstance(got, int | float):
        return got is expected
    if not math.isfinite(expected):
        return got == expected or (math.isnan(got) and math.isnan(expected))
    return bool(abs(got - expected) <= atol + rtol * abs(expected))


def leaves(data: Plain) -> list[Plain]:
    """The numbers and words in `data`, however it is nested."""
    if isinstance(data, dict):
        data = [data[name] for name in sorted(data)]
    if not isinstance(data, list):
        return [data]
    if not any(isinstance(part, list | dict) for part in data):
        return data
    return [leaf for part in data for leaf in leaves(part)]


def size(data: Plain) -> int:
    return len(leaves(data))


def encode(thing: Any) -> Plain:
    """A case as JSON data, from which `decode` restores its arrays and tuples exactly."""
    if isinstance(thing, np.ndarray):
        kind = "str" if thing.dtype.kind == "U" else thing.dtype.name
        return {"$array": thing.ravel().tolist(), "dtype": kind, "shape": list(thing.shape)}
    if isinstance(thing, tuple):
        return {"$tuple": [encode(part) for part in thing]}
    if isinstance(thing, list):
        return [encode(part) for part in thing]
    if isinstance(thing, dict) and all(isinstance(name, str) for name in thing):
        return {name: encode(part) for name, part in thing.items()}
    if isinstance(thing, np.generic):
        return thing.item()
    if thing is None or isinstance(thing, bool | int | float | str):
        return thing
    raise TypeError(
        f"a case holds numbers, text, arrays, lists, tuples and dicts with text keys, not {thing!r}"
    )


def decode(data: Plain) -> Any:
    if isinstance(data, list):
        return [decode(part) for part in data]
    if not isinstance(data, dict):
        return data
    if "$array" in data:
        return np.array(data["$array"], dtype=data["dtype"]).reshape(data["shape"])
    if "$tuple" in data:
        return tuple(decode(data["$tuple"]))
    return {name: decode(part) for name, part in data.items()}
