"""Faults of NumPy idiom: products, axes, shapes, slices and the bias entry."""

from nnkit.checks.diagnose.search.edits.rules import fault, mending
from nnkit.checks.diagnose.search.edits.state import INTEGERS

RULES = [
    *fault(
        "Entry by entry, where a matrix product is needed",
        "`*` multiplies entries in pairs, and adds nothing up. {it} should sum its products.",
        {
            1.1: "V * W -> V @ W || np.multiply(A, B) -> A @ B",
            2.0: "V * W -> W @ V || V * W -> V.T @ W",
        },
        telling=True,
    ),
    *fault(
        "A matrix product, where entries should be multiplied in pairs",
        "{it} adds its products up, and here they should stay apart.",
        {
            1.3: "A @ B -> A * B || np.dot(A, B) -> A * B || A.dot(B) -> A * B"
            " || np.matmul(A, B) -> A * B"
        },
        telling=True,
    ),
    *fault(
        "An outer product is needed",
        "{it} should pair every entry of one vector with every entry of the other. Two flat "
        "arrays do not, transposed or not.",
        {
            1.4: "U * V -> np.outer(U, V) || U @ V -> np.outer(U, V)"
            " || np.dot(U, V) -> np.outer(U, V)",
            1.8: "U * V -> np.outer(V, U) || U @ V -> np.outer(V, U)"
            " || np.dot(U, V) -> np.outer(V, U)",
        },
        telling=True,
    ),
    *fault(
        "`np.outer` flattens a matrix",
        "{it} serves for two vectors. With rows of examples, the products must also be added up.",
        {1.2: "np.outer(M, B) -> M.T @ B"},
        telling=True,
    ),
    *fault(
        "`flatten` makes a copy",
        "What you write into {it} never reaches {A}.",
        {1.2: "A.flatten() -> A.ravel()"},
        telling=True,
    ),
    *fault(
        "Not shuffled by {R}",
        "{it} keeps the rows in their order.",
        {1.5: "np.arange(A) -> R.permutation(A) || list(range(A)) -> list(R.permutation(A))"},
    ),
    *fault(
        "{R} is not the source of chance",
        "{it} draws from another generator than the one that you were given.",
        {
            0.9: "np.random.permutation(A) -> R.permutation(A)"
            " || np.random.shuffle(A) -> R.shuffle(A)"
            " || np.random.uniform(A, B, C) -> R.uniform(A, B, C)"
            " || np.random.random(A) -> R.random(A)"
            " || np.random.uniform(A, B, size=C) -> R.uniform(A, B, C)"
            " || np.random.rand(A, B) -> R.random((A, B))"
            " || np.random.default_rng(A) -> R || np.random.default_rng() -> R",
        },
        telling=True,
    ),
    *fault(
        "One random number serves many entries",
        "{it} is broadcast, so entries that should be independent share a draw.",
        {
            1.6: "R.random((A, 1)) -> R.random((A, len(U))) || R.random() -> R.random(len(U))"
            " || R.random() -> R.random(M.shape)"
        },
    ),
    *fault(
        "One random number serves many entries",
        "Without a size, this line draws a single number.",
        {
            1.3: " || ".join(
                f"M[{place}] = R.{law}(A, B) -> M[{place}] = R.{law}(A, B, M[{place}].shape)"
                f" || np.full(C, R.{law}(A, B)) -> R.{law}(A, B, C)"
                for law in ("uniform", "normal")
                for place in (":", ":, :", ":-1", ":-1, :")
            )
        },
        telling=True,
    ),
    *fault(
        "The product is the wrong way round",
        "Write down the shapes on both sides of {it}. Which axis should be summed over?",
        {
            1.3: "A @ B -> B @ A || A.dot(B) -> B.dot(A)",
            2.4: "A @ B -> B @ A.T || A @ B -> B.T @ A",
        },
    ),
    *fault(
        "A transpose is missing",
        "Rows and columns are the wrong way round in {it}.",
        {1.7: "M -> M.T"},
    ),
    *fault(
        "A transpose too many",
        "{it} swaps rows and columns, and here they should stay.",
        {1.2: "A.T -> A || np.transpose(A) -> A || A.transpose() -> A"},
        slight=True,
    ),
    *fault(
        "`reshape` is not a transpose",
        "{it} keeps the entries in their order, and only cuts them into other rows.",
        {
            1.2: "M.reshape(A, B) -> M.T || M.reshape(A) -> M.T || np.reshape(M, A) -> M.T"
            " || M.reshape(A, B, C) -> M.T.reshape(A, B, C)",
            1.5: "V.reshape(A, B) -> V.reshape(B, A).T || M.reshape(A) -> M.T.reshape(A)",
        },
        telling=True,
    ),
    *fault(
        "Transposing does nothing to a flat array",
        "{U} has one axis, so it is neither a row nor a column. Here it has to be a column.",
        {1.1: "U.T -> U[:, None] || np.transpose(U) -> U[:, None] || U.transpose() -> U[:, None]"},
        telling=True,
    ),
    *fault(
        "A flat array, where a column is needed",
        "NumPy takes {it} for a row, and lines it up with the last axis. Print its shape.",
        {1.9: "U -> U[:, None]"},
        telling=True,
    ),
    *fault(
        "A column where a flat array is needed",
        "{it} has two axes. Shapes (n, 1) and (n,) broadcast to (n, n).",
        {
            1.2: "A[:, None] -> A || A.reshape(-1, 1) -> A || A[:, np.newaxis] -> A || A[None] -> A"
            " || A[None, :] -> A || A.reshape(1, -1) -> A",
            2.6: "M -> M.ravel()",
        },
        telling=True,
    ),
    *fault(
        "An axis of length 1 too many",
        "{it} is a table of one row or one column, where a flat array is needed.",
        {1.9: "Z -> Z.ravel()"},
        telling=True,
    ),
    *fault(
        "A row and a column are mixed up",
        "Print the shape of {it}: which axis should have length 1?",
        {
            1.5: "A[None, :] -> A[:, None] || A[None] -> A[:, None] || A[:, None] -> A[None]"
            " || A[np.newaxis, :] -> A[:, None]",
        },
    ),
    *fault(
        "A vector, where a diagonal matrix is needed",
        "{it} is broadcast over every row.",
        {2.9: "U -> np.diag(U)"},
    ),
    *fault(
        "A slice starts below 0",
        "Near the start {J} is negative, and a negative index counts from the far end.",
        {
            1.2: "A[J:B] -> A[max(J, 0):B] || slice(J, B) -> slice(max(J, 0), B)",
            2.2: "J -> max(J, 0)",
        },
    ),
    *fault(
        "An axis is missing",
        "{it} is flat, where a table is needed.",
        {3.0: "S -> np.array(S)[None]"},
    ),
    *fault(
        "Rows and columns are mixed up in an index",
        "The first index of {it} picks rows, and the second picks columns.",
        {
            1.6: "M[A, B] -> M[B, A] || M[:, A] -> M[A] || M[A, :] -> M[:, A]"
            " || M[:, :-1] -> M[:-1]"
            " || M[:-1] -> M[:, :-1] || M[:-1, :] -> M[:, :-1] || A[B][C] -> A[C][B]"
            " || A[B][C] += D -> A[C][B] += D || A[B][C] = D -> A[C][B] = D",
            1.9: "M[A] -> M[:, A] || M[A, B] -> M[A][:, B]",
        },
    ),
    *fault(
        "Two pairs of brackets pick rows twice",
        "In {it}, the second index does not pick columns, but rows of what the first has left.",
        {1.0: "M[A][B] -> M[A, B]"},
        telling=True,
    ),
    *fault(
        "Two pairs of brackets pick rows twice",
        "`[:]` gives the whole of {M} again, so {it} is a row and not a column.",
        {0.9: "M[:][A] -> M[:, A]"},
        telling=True,
    ),
    *fault(
        "A whole row is picked, not one entry of each",
        "{it} takes whole rows or columns. Each row needs only the one entry that is its own.",
        {1.5: "M[:, V] -> M[np.arange(len(V)), V]", 2.0: "M[V] -> M[np.arange(len(V)), V]"},
        telling=True,
    ),
    *fault(
        "Repeated indices count only once",
        "With arrays as indices, `+=` writes each place once, however often it is named.",
        {
            1.0: "M[V, W] += A -> np.add.at(M, (V, W), A) || V[S] += A -> np.add.at(V, S, A)"
            " || V[S] -= A -> np.subtract.at(V, S, A)"
        },
        telling=True,
    ),
    *fault(
        "Written into a copy",
        "An array or mask as an index makes a copy, so a second index changes only that copy.",
        {
            1.1: "M[V][A] = B -> M[V, A] = B || W[V][:] = B -> W[V] = B"
            " || M[V][:, A] = B -> M[V, A] = B || M[:, V][A] = B -> M[A, V] = B"
        },
        telling=True,
    ),
    *fault(
        "The wrong end is cut off",
        "{it} leaves out one end of {A}. In this course the bias comes last.",
        {1.3: "A[1:] -> A[:-1] || A[:-1] -> A[1:] || A[1:, :] -> A[:-1] || A[:, 1:] -> A[:, :-1]"},
        slight=True,
    ),
    *fault(
        "An entry is left out",
        "{it} cuts off a part of {A} that is needed here.",
        {
            1.5: "A[:B] -> A || A[B:] -> A || A[:, :B] -> A || A[:, B:] -> A || A[:B, :] -> A"
            " || A[B:C] -> A"
        },
    ),
    *fault(
        "An entry too many",
        "Not all of {it} belongs here. Print it: what do its first and last entries stand for?",
        {2.0: "S -> S[:-1]", 2.5: "S -> S[1:]", 2.8: "M -> M[:, :-1]"},
    ),
    *fault(
        "The constant input is missing",
        "{it} lacks the 1 that the bias multiplies.",
        {2.1: "V -> augment(V)"},
    ),
    *fault(
        "Back to front",
        "{it} is in the reverse order.",
        {1.3: "A[::-1] -> A || reversed(A) -> A", 2.2: "S -> S[::-1]", 3.2: "M -> M[:, ::-1]"},
        slight=True,
    ),
    *fault(
        "A sum is missing",
        "{it} is still an array of separate terms.",
        {2.2: "V -> V.sum()", 2.5: "M -> M.sum(axis=0) || M -> M.sum(axis=1)"},
    ),
    *fault(
        "A mean is missing",
        "{it} is still an array of separate terms.",
        {2.8: "V -> V.mean()", 3.0: "M -> M.mean(axis=0) || M -> M.mean(axis=1)"},
    ),
    *fault(
        "One entry has to be picked",
        "{it} holds several, where one is needed.",
        {2.8: "S -> S[-1] || S -> S[0]", 3.0: "V -> V.max() || V -> V.min()"},
    ),
    *fault(
        "Only one entry is used",
        "{it} is one piece of {A}, where more of it is needed.",
        {
            2.0: "A[0] -> A || A[-1] -> A || A[1] -> A",
            2.6: "A[0] -> np.max(A) || A[-1] -> np.max(A)",
        },
    ),
    *fault("An index too many", "This line needs {A} itself, and not {it}.", {2.6: "A[B] -> A"}),
    *fault(
        "One entry, where a whole row or column is needed",
        "{it} is a single entry of {M}.",
        {1.9: "M[I, N] -> M[I] || M[I, N] -> M[:, N]"},
    ),
    *fault(
        "The wrong size is taken",
        "{it} counts along another axis than the one that you need.",
        {
            1.3: "len(M) -> M.shape[1] || M.size -> len(M) || M.size -> M.shape[1]"
            " || len(A[0]) -> len(A) || A.shape[0] -> A.shape[1] || A.shape[1] -> A.shape[0]"
            " || A.shape[-1] -> A.shape[0]",
            1.7: "len(M) -> M.size || len(L) -> len(L[0])",
        },
    ),
    *fault(
        "A length and a shape are mixed up",
        "A length is one number, and a shape has one for each axis. Which does {it} have to be?",
        {1.7: "A.shape -> len(A) || len(A) -> A.shape"},
    ),
    *mending(
        INTEGERS,
        {
            1.0: "np.full(A, B) -> np.full(A, B, float)"
            " || np.zeros_like(A) -> np.zeros(np.shape(A))"
            " || np.empty_like(A) -> np.zeros(np.shape(A))"
            " || np.full_like(A, B) -> np.full(np.shape(A), B, float)",
            2.4: "H -> floats(H)",
        },
    ),
    *fault(
        "Not whole numbers",
        "{it} is used to count or to pick entries, which takes integers.",
        {2.9: "N -> int(N) || V -> V.astype(int)"},
    ),
    *fault(
        "A list, where an array is needed",
        "{it} is a list. On lists `+` joins and `*` repeats, and they have no shape and no masks.",
        {1.8: "L -> np.array(L)"},
        telling=True,
    ),
    *fault(
        "An array is not a list",
        "{it} is an array, on which `+` adds numbers and does not join.",
        {
            2.0: "V + L -> np.append(V, L) || L + V -> np.append(L, V)",
            2.5: "V + W -> np.concatenate([V, W])",
        },
        telling=True,
    ),
    *fault(
        "A test on a whole array",
        "`and`, `or`, `not`, `if` and `in` want one truth value. {it} needs one for each entry.",
        {
            1.0: "V and B -> V & B || V or B -> V | B || not V -> ~V"
            " || B if V else C -> np.where(V, B, C)"
            " || V in A -> np.isin(V, A) || V not in A -> ~np.isin(V, A)"
            " || A <= V <= B -> (A <= V) & (V <= B)",
        },
        telling=True,
    ),
    *fault(
        "`int` and `float` take one number",
        "In {it}, {V} is a whole array.",
        {1.0: "int(V) -> V.astype(int) || float(V) -> V.astype(float)"},
        telling=True,
    ),
    *fault(
        "Compared in pairs, not looked up",
        "{it} compares entries that stand in the same place. It does not ask whether an entry of "
        "{V} occurs anywhere in {S}.",
        {1.4: "V == S -> np.isin(V, S) || V != S -> ~np.isin(V, S)"},
        telling=True,
    ),
    *fault(
        "Looked up, not compared in pairs",
        "{it} asks whether an entry occurs anywhere in {B}, and not in the same place.",
        {1.4: "np.isin(A, B) -> A == B"},
        telling=True,
    ),
    *fault(
        "`~` on numbers is not “not”",
        "{V} holds integers, and `~` turns i into −i − 1.",
        {
            1.4: "~V -> np.logical_not(V) || ~V -> np.setdiff1d(np.arange(I), V)"
            " || ~V -> np.setdiff1d(np.arange(len(S)), V) || S[~V] -> np.delete(S, V, axis=0)"
        },
        telling=True,
    ),
    *fault(
        "Truth values do not add up",
        "Both sides of {it} are Boolean arrays. Their sum is an “or”, and never gets past True.",
        {
            0.8: "P + O -> 1 * P + O || P @ O -> (1 * P) @ O || np.dot(P, O) -> (1 * P) @ O"
            " || P - O -> 1 * P - O || P += O -> P = 1 * P + O"
        },
        telling=True,
    ),
    *fault(
        "Truth values are not numbers",
        "{it} is True or False, and here NumPy does not reckon with those as 1 and 0.",
        {1.9: "P -> 1 * P"},
        telling=True,
    ),
    *fault(
        "The result is made in the wrong shape",
        "{it} has the shape of {V}, and what you store in it has another.",
        {
            1.3: "np.zeros_like(V) -> np.zeros(len(V)) || np.empty_like(V) -> np.zeros(len(V))"
            " || np.zeros_like(V, dtype=A) -> np.zeros(len(V))"
            " || np.zeros(V.shape) -> np.zeros(len(V))"
        },
        telling=True,
    ),
    *fault(
        "0s and 1s are used as a mask",
        "{H} holds integers, so as an index it picks entries by position.",
        {2.0: "S[H] -> S[H.astype(bool)]", 2.6: "H -> np.flatnonzero(H)"},
    ),
    *fault(
        "A mask is turned into numbers",
        "{it} holds integers. As an index, they pick entries by position.",
        {1.2: "P.astype(int) -> P || np.where(P, 1, 0) -> P || 1 * P -> P || P * 1 -> P"},
        telling=True,
    ),
    *fault(
        "A matrix inverse, where each entry should be inverted",
        "{it} undoes a matrix product, and is not one over each number.",
        {1.1: "np.linalg.inv(X) -> 1 / X"},
        telling=True,
    ),
    *fault(
        "A negative index does not leave rows out",
        "{it} picks rows, counted from the far end.",
        {1.0: "S[-V] -> np.delete(S, V, axis=0) || S[-V, :] -> np.delete(S, V, axis=0)"},
        telling=True,
    ),
    *fault(
        "A comma, where a range of rows is meant",
        "{it} is one entry: a row and a column. A slice takes a colon.",
        {1.5: "M[I, N] -> M[I:N] || U[I, N] -> U[I:N]"},
        telling=True,
    ),
    *fault(
        "An entry that is not filled in yet counts as the lowest",
        "{it} starts as 0s, which are lower than anything that is stored later.",
        {1.8: "np.zeros(I) -> np.full(I, np.inf)"},
    ),
    *fault(
        "An empty array holds floats",
        "So does whatever is joined to {it}, and floats cannot pick rows.",
        {1.0: "np.array([]) -> np.array([], int)"},
        telling=True,
    ),
    *fault(
        "Not a matrix inverse",
        "{it} divides entry by entry, which does not undo a matrix product.",
        {
            1.2: "M ** -1 -> np.linalg.inv(M) || 1 / M -> np.linalg.inv(M)"
            " || A / M -> np.linalg.solve(M, A)"
        },
        telling=True,
    ),
    *fault(
        "`np.sign` gives 0 on a tie",
        "{it} has three values, −1, 0 and 1. A unit has two.",
        {1.1: "np.sign(A) -> np.where(A >= 0, 1, -1) || np.sign(A) -> np.where(A >= 0, 1, 0)"},
        telling=True,
    ),
    *fault(
        "Duplicates are removed",
        "{it} keeps one of each kind. Their order is lost, and how often each occurs.",
        {0.4: "np.unique(A) -> A || np.unique(A, axis=B) -> A", 0.9: "set(A) -> A"},
        telling=True,
    ),
    *fault(
        "Multiplying by a mask leaves zeros",
        "{it} is as long as before. The entries that you meant to drop are still in it, as 0s.",
        {1.3: "V * Q -> V[Q] || Q * V -> V[Q] || np.where(Q, V, 0) -> V[Q]"},
        telling=True,
    ),
    *fault(
        "`np.where` gives a tuple",
        "With one argument, {it} is a tuple that holds an array of positions for each axis.",
        {1.1: "np.where(A) -> np.where(A)[0] || np.nonzero(A) -> np.nonzero(A)[0]"},
        telling=True,
    ),
    *fault(
        "`np.argwhere` gives a table",
        "{it} has a row for each position, even in a flat array.",
        {1.1: "np.argwhere(A) -> np.flatnonzero(A)"},
        telling=True,
    ),
    *fault(
        "A mask, where positions are needed",
        "{it} is True or False for every row, and not a list of row numbers.",
        {2.6: "P -> np.flatnonzero(P)"},
    ),
    *fault(
        "The number of entries, not their total",
        "{it} is the length of the whole array, whatever it holds: 0 and False count too.",
        {1.6: "len(Q) -> np.sum(Q) || Q.size -> np.sum(Q)"},
        telling=True,
    ),
    *fault(
        "Rows are drawn with replacement",
        "{it} can give the same row twice, and leave others out.",
        {
            1.2: "A.choice(B, C) -> A.choice(B, C, replace=False)"
            " || A.choice(B, size=C) -> A.choice(B, C, replace=False)"
            " || A.integers(0, B, C) -> A.choice(B, C, replace=False)"
            " || A.integers(B, size=C) -> A.choice(B, C, replace=False)"
            " || A.integers(0, B, size=C) -> A.choice(B, C, replace=False)",
        },
        telling=True,
    ),
]
