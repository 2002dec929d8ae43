"""The course's real data. Every call returns a fresh copy, and none needs the internet.

Credits and licences are in `nnkit/data/README.md`.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from nnkit.arrays import Indices, Matrix

if TYPE_CHECKING:
    from pandas import DataFrame

_WORDS = {
    "iy": "heed",
    "ih": "hid",
    "eh": "head",
    "ae": "had",
    "aa": "hod",
    "ao": "hawed",
    "uh": "hood",
    "uw": "who'd",
    "ah": "hud",
    "er": "heard",
}


def vowels() -> DataFrame:
    """1,520 spoken vowels: 76 speakers each said ten words twice (Peterson and Barney, 1952).

    Inputs, in Hz: the pitch `f0` and the formants `f1`, `f2` and `f3`.
    Target: `word` (heed, hid, head, had, hod, hawed, hood, who'd, hud, heard). `vowel` is the same
    as a two-letter code, and `ipa` the same in Praat's backslash notation.
    Who spoke: `speaker` (1 to 76), `sex` (m, f) and `type` (m man, w woman, c child).
    """
    table = _read("vowels")
    return table.assign(word=table["vowel"].map(_WORDS))


def heart() -> DataFrame:
    """303 patients of the Cleveland Clinic (Janosi, Steinbrunn, Pfisterer and Detrano; UCI).

    Inputs: 13 findings, of which `gender`, `chest pain`, `rest ECG`, `slope peak exc ST` and
    `thal` are text. Target: `diameter narrowing`, 1 for heart disease and 0 for none.
    Six cells are empty; `heart().dropna()` keeps the 297 complete rows.
    """
    return _read("heart")


def voting() -> DataFrame:
    """How the 435 members of the US House voted on 16 bills in 1984 (UCI).

    Inputs: one column a bill, holding y, n or ?. A ? is a value (neither yea nor nay), not a gap.
    Target: `Class`, democrat or republican.
    """
    return _read("voting")


def promoters() -> DataFrame:
    """106 stretches of E. coli DNA (Harley, Reynolds and Noordewier; UCI).

    Inputs: `p1` to `p57`, the base at each position (a, c, g or t).
    Target: `class`, + for a promoter and - for none.
    """
    return _one_column_a_base(_read("promoters"))


def splice() -> DataFrame:
    """3,186 stretches of primate DNA (Splice-junction Gene Sequences; UCI). Some rows repeat.

    Inputs: `p1` to `p60`, the base at each position (A, C, G or T).
    Target: `class`, the boundary in the middle: ei (exon to intron), ie (the reverse) or n (none).
    """
    return _one_column_a_base(_read("splice"))


def auto_mpg() -> DataFrame:
    """392 cars of 1970 to 1982 (Auto MPG; UCI).

    Inputs: `cylinders`, `displacement` (cubic inches), `horsepower`, `weight` (pounds),
    `acceleration` (seconds to 60 mph), `model_year` and `origin` (1 USA, 2 Europe, 3 Japan).
    Target: `mpg`, miles per gallon. `name` identifies the car and is no input.
    """
    return _read("auto_mpg")


def digits() -> tuple[Matrix, Indices]:
    """1,797 handwritten digits (Alpaydin and Kaynak), as `(X, labels)`.

    A row of `X` is an 8 × 8 image, row by row, with ink from 0 to 16. Labels run from 0 to 9.
    """
    from sklearn.datasets import load_digits

    X, labels = load_digits(return_X_y=True)
    return X, labels


def _read(name: str) -> DataFrame:
    import pandas as pd

    return pd.read_csv(Path(__file__).parent / "data" / f"{name}.csv")


def _one_column_a_base(table: DataFrame) -> DataFrame:
    import pandas as pd

    bases = pd.DataFrame([list(sequence) for sequence in table["sequence"]])
    return bases.rename(columns=lambda i: f"p{i + 1}").join(table["class"])
