"""NumPy functions that read their arguments otherwise than the student thinks."""

from nnkit.checks.diagnose.search.edits.rules import fault

RULES = [
    *fault(
        "A third argument is not a third operand",
        "In {it}, {C} is the array that the result is written into.",
        {
            0.7: "np.multiply(A, B, C) -> A * B * C || np.add(A, B, C) -> A + B + C"
            " || np.dot(A, B, C) -> A @ B @ C || np.matmul(A, B, C) -> A @ B @ C"
            " || np.logical_and(A, B, C) -> A & B & C"
        },
        telling=True,
    ),
    *fault(
        "The second argument is an axis, not another operand",
        "{it} works through its first argument alone.",
        {0.8: "np.sum(X, Y) -> X + Y || np.mean(X, Y) -> (X + Y) / 2"},
        telling=True,
    ),
    *fault(
        "The second argument of `norm` is not the axis",
        "In {it}, {I} chooses another kind of norm, of the whole matrix.",
        {0.8: "np.linalg.norm(M, I) -> np.linalg.norm(M, axis=I)"},
        telling=True,
    ),
    *fault(
        "One pair of widths pads every axis",
        "{it} adds rows as well as columns. It takes a pair for each axis.",
        {
            1.0: " || ".join(
                f"np.pad(M, (A, B){more}) -> np.pad(M, {widths}{more})"
                for widths in ("((0, 0), (A, B))", "((A, B), (0, 0))")
                for more in ("", ", constant_values=C")
            )
        },
        telling=True,
    ),
    *fault(
        "Inserted before the last entry, not after it",
        "To `insert`, the place −1 is in front of the last one.",
        {
            0.8: "np.insert(A, J, B) -> np.append(A, B) || L.insert(J, B) -> L.append(B)"
            " || np.insert(A, J, B, axis=C) -> np.insert(A, np.shape(A)[C], B, axis=C)"
        },
        telling=True,
    ),
    *fault(
        "Counted through the flattened table",
        "{it} takes {V} for places in one long row, and not for a column in each row.",
        {
            1.0: "np.take(M, V) -> M[np.arange(len(V)), V] || M.take(V) -> M[np.arange(len(V)), V]"
            " || np.put(M, V, A) -> np.put_along_axis(M, V[:, None], A, 1)"
        },
        telling=True,
    ),
    *fault(
        "Positions, where a mask is needed",
        "{it} tells where the true entries are. The task needs an entry for every row.",
        {
            1.2: "np.where(P)[0] -> P || np.nonzero(P)[0] -> P || np.flatnonzero(P) -> P"
            " || np.where(P) -> P || np.nonzero(P) -> P"
        },
        telling=True,
    ),
    *fault(
        "NumPy does not look inside a set",
        "{it} takes the whole set for one thing, which equals no entry.",
        {
            0.6: "np.isin(A, set(B)) -> np.isin(A, list(B))",
            0.8: "np.isin(A, E) -> np.isin(A, list(E)) || np.array(set(B)) -> np.unique(B)",
        },
        telling=True,
    ),
    *fault(
        "NumPy does not go through a set or an iterator",
        "{it} holds {E} itself, as its one entry.",
        {0.7: "np.array(E) -> np.array(list(E)) || np.asarray(E) -> np.array(list(E))"},
        telling=True,
    ),
    *fault(
        "A shape, where an array is wanted",
        "{it} copies the shape of its first argument, which here is itself a shape.",
        {
            0.8: "np.full_like(L, B) -> np.full(L, B) || np.ones_like(L) -> np.ones(L)"
            " || np.zeros_like(L) -> np.zeros(L)"
            " || np.full_like(L, B, dtype=C) -> np.full(L, B)"
        },
        telling=True,
    ),
    *fault(
        "An array, where a shape is wanted",
        "{it} takes the numbers in {V} for sizes.",
        {0.8: "np.zeros(V) -> np.zeros(V.shape) || np.ones(V) -> np.ones(V.shape)"},
        telling=True,
    ),
    *fault(
        "The second argument is another operand, not an axis",
        "{it} compares each entry with the number {I}.",
        {
            1.0: " || ".join(
                f"np.{end}imum(M, I) -> M.{end}(axis=I, keepdims={kept})"
                for end in ("max", "min")
                for kept in (False, True)
            )
        },
        telling=True,
    ),
    *fault(
        "`solve` needs a square matrix",
        "{M} has a row for each example, so as a rule no weights fit them all exactly.",
        {1.2: "np.linalg.solve(M, A) -> np.linalg.lstsq(M, A)[0]"},
        stops=True,
    ),
    *fault(
        "`array_split` takes a number of pieces",
        "{it} makes {I} pieces, and not pieces of that size.",
        {1.1: "np.array_split(A, I) -> np.split(A, range(I, len(A), I))"},
    ),
    *fault(
        "`permuted` shuffles each column by itself",
        "{it} tears the rows apart.",
        {0.9: "R.permuted(M, axis=0) -> R.permutation(M) || R.permuted(M) -> R.permutation(M)"},
        telling=True,
    ),
    *fault(
        "`array_equal` gives one answer for the whole array",
        "{it} does not tell which entries agree.",
        {0.9: "np.array_equal(V, W) -> V == W"},
        telling=True,
    ),
    *fault(
        "A slice ends at a place, and not after a length",
        "In {it} the end stays where it is, while the start moves on.",
        {1.2: "S[I:N] -> S[I:I + N] || slice(I, N) -> slice(I, I + N) || M[I:N, :] -> M[I:I + N]"},
    ),
    *fault(
        "A group's number is used as its first row",
        "{I} counts groups. How many rows come before that group?",
        {
            1.1: "S[I:I + N] -> S[I * N:I * N + N] || M[I:I + N, :] -> M[I * N:I * N + N]"
            " || slice(I, I + N) -> slice(I * N, I * N + N)"
        },
    ),
    *fault(
        "The shape is not restored",
        "This result is flat, and should be shaped like {M}.",
        {1.6: "return U -> return U.reshape(M.shape)"},
        telling=True,
    ),
    *fault(
        "A step and a count are mixed up",
        "The third number of `arange` is a step. That of `linspace` is a number of points.",
        {1.2: "np.arange(A, B, I) -> np.linspace(A, B, I)"},
    ),
]
