"""Faults of Python itself, in which the student meant the right thing."""

from nnkit.checks.diagnose.search.edits.calls import NEVER_CALLED
from nnkit.checks.diagnose.search.edits.rules import fault, mending

RULES = [
    *fault(
        "A dict keeps one value for each key",
        "Where {A} holds a key twice, the later value replaces the earlier.",
        {0.9: "dict(A).items() -> A"},
        telling=True,
    ),
    *fault(
        "The keys of a dict are compared, not its values",
        "{it} goes through the keys alone.",
        {
            1.0: "max(E) -> max(E, key=E.get) || min(E) -> min(E, key=E.get)"
            " || max(E) -> max(sorted(E), key=E.get)"
        },
        telling=True,
    ),
    *fault(
        "A key is read before it has a value",
        "The first time that this line meets {B}, the dict has no entry for it.",
        {1.0: "E[B] + C -> E.get(B, 0) + C || E[B] += C -> E[B] = E.get(B, 0) + C"},
        telling=True,
        stops=True,
    ),
    *fault(
        "`key` only chooses",
        "{it} gives the entry itself, and not what {F} makes of it.",
        {1.0: "max(A, key=F) -> max(map(F, A)) || min(A, key=F) -> min(map(F, A))"},
        telling=True,
    ),
    *fault(
        "`if` and `else` choose one entry of the tuple",
        "In {it} the commas come last, so there are three entries. Each pair needs brackets.",
        {0.9: "A, B if Q else C, D -> (A, B) if Q else (C, D)"},
        telling=True,
    ),
    *fault(
        "A tie is settled by the rest of the pair",
        "{it} compares pairs. Where their first entries are equal, Python goes on to the second.",
        {
            1.1: " || ".join(
                f"{f}(A) -> {f}(A, key=lambda a: a[0])" for f in ("min", "max", "sorted")
            )
        },
        telling=True,
    ),
    *fault(
        "A list is compared as a whole",
        "{L} is a list, so {it} gives a single True or False, whatever its entries are.",
        {
            1.0: "L == S -> np.array(L) == S || L != S -> np.array(L) != S || L == N -> L[-1] == N"
            " || L == N -> np.array(L) == N || L != N -> np.array(L) != N",
        },
        telling=True,
    ),
    *fault(
        "A sequence is nested, not unpacked",
        "In {it}, all of {S} is a single entry.",
        {1.2: "[S, N] -> [*S, N] || [N, S] -> [N, *S]"},
        telling=True,
    ),
    *fault(
        "`list` takes a sequence apart",
        "{it} holds each entry of {S} by itself, where {S} should be its one entry.",
        {1.2: "list(S) -> [S]"},
        telling=True,
    ),
    *fault(
        "`//` rounds down, also below 0",
        "In {it} the minus sign comes first, so the result is rounded away from 0.",
        {0.9: "-A // B -> -(A // B)"},
        telling=True,
    ),
    *fault(
        "A tuple, where a list is needed",
        "{it} is a tuple, which cannot be changed, nor joined to a list.",
        {1.2: "G -> list(G)"},
        telling=True,
        stops=True,
    ),
    *fault(
        "`in` looks at whole pairs",
        "{L} holds pairs, and {A} alone equals none of them.",
        {1.0: "A in L -> A in [a[0] for a in L] || A not in L -> A not in [a[0] for a in L]"},
        telling=True,
    ),
    *fault(
        "`//` cuts off the fraction",
        "{it} rounds down to a whole number.",
        {0.8: "A // B -> A / B || A //= B -> A /= B"},
        telling=True,
    ),
    *fault(
        "`/` always gives a float",
        "{it} is used to count or to index, which takes a whole number.",
        {1.5: "I / N -> I // N"},
        telling=True,
    ),
    *fault(
        "`range` needs a whole number",
        "{N} is a float, even when it has no fraction.",
        {0.8: "range(N) -> range(int(N)) || range(A, N) -> range(A, int(N))"},
        telling=True,
    ),
    *fault(
        "Arithmetic on a whole list",
        "{L} is a list, on which `+` joins and `*` repeats. Work through it entry by entry.",
        {
            1.3: "L + S -> [a + b for a, b in zip(L, S)] || L - S -> [a - b for a, b in zip(L, S)]"
            " || N * L -> [N * a for a in L] || L * N -> [a * N for a in L]"
            " || L / N -> [a / N for a in L] || L += S -> L = [a + b for a, b in zip(L, S)]",
        },
        telling=True,
    ),
    *fault(
        "`is` does not compare values",
        "{it} asks whether the two are one object in memory.",
        {0.6: "A is B -> A == B || A is not B -> A != B"},
        telling=True,
    ),
    *fault(
        "`=+` or `=-` assigns",
        "This line gives {A} a new value with a sign in front, and forgets the old one.",
        {
            0.6: "A = +B -> A += B || A = +B * C -> A += B * C || A = +B * C * D -> A += B * C * D",
            0.95: "A = -B -> A -= B || A = -B * C -> A -= B * C"
            " || A = -B * C * D -> A -= B * C * D",
        },
        telling=True,
        spelt=r"=[-+]\s|\s=[-+]",
    ),
    *fault(
        "A method that works in place gives None",
        "{it} changes the list or array itself, and its result is None.",
        {
            0.6: "A.reverse() -> A[::-1] || A.sort() -> sorted(A) || L.append(B) -> [*L, B]"
            " || L.extend(B) -> [*L, *B] || L.insert(0, B) -> [B, *L]"
            " || A.shuffle(B) -> A.permutation(B)",
            0.55: "A = A.append(B) -> A.append(B) || A = A.insert(B, C) -> A.insert(B, C)"
            " || A = A.extend(B) -> A.extend(B) || A = A.remove(B) -> A.remove(B)",
        },
        telling=True,
    ),
    *mending(NEVER_CALLED, {0.9: "F -> F()", 1.1: "F -> F(X)"}),
    *fault(
        "A function is multiplied, not called",
        "{F} is a function. It takes its argument in round brackets.",
        {0.8: "F * A -> F(A) || F @ A -> F(A)"},
        telling=True,
        stops=True,
    ),
    *fault(
        "Braces make a set",
        "{it} has no order, and holds equal entries only once.",
        {0.6: "{A, B} -> (A, B) || {A, B, C} -> (A, B, C) || {A, B, C, D} -> (A, B, C, D)"},
        telling=True,
    ),
    *fault(
        "Taken from the wrong end",
        "Which entry does {it} take out, and which is due next?",
        {1.2: "A.pop() -> A.pop(0) || A.pop(0) -> A.pop() || A.pop(-1) -> A.pop(0)"},
        slight=True,
    ),
    *fault(
        "A colon is missing or misplaced",
        "Print {it} for a short list. Which entries does it keep, and which does this line need?",
        {
            1.4: "A[B:] -> A[:B] || A[:B] -> A[B:] || A[B:, :] -> A[:B] || A[:, B:] -> A[:, :B]",
            1.7: "A[-1] -> A[:-1] || A[1] -> A[1:] || A[:, -1] -> A[:, :-1] || A[:-1] -> A[-1]",
        },
    ),
    *fault(
        "A slice's third number is a step",
        "{it} leaps {C} entries at a time, so it takes no run of neighbours.",
        {1.0: "A[B::C] -> A[B:B + C]"},
        telling=True,
    ),
    *fault(
        "Round brackets call a function",
        "In {it}, what stands before the brackets is not a function. Indexing takes square "
        "brackets, and multiplying takes `*`.",
        {0.9: "X(A) -> X * A || S(A) -> S[A] || X() -> X || S() -> S || S(A, B) -> S[A, B]"},
        telling=True,
    ),
    *fault(
        "Square brackets do not call a function",
        "{F} is a function, and {it} tries to index it.",
        {0.9: "F[A] -> F(A) || F[A, B] -> F(A, B)"},
        telling=True,
    ),
    *fault(
        "One row, many times",
        "{it} holds the same inner list or array again and again, so to change one changes all.",
        {
            0.9: "[S] * B -> [deepcopy(S) for _ in range(B)]"
            " || B * [S] -> [deepcopy(S) for _ in range(B)]"
            " || dict.fromkeys(A, S) -> {a: deepcopy(S) for a in A}"
        },
        telling=True,
    ),
    *fault(
        "Two names for one object",
        "{A} and {B} are the same list or array, so whatever changes one changes the other.",
        {0.7: "A = B = C -> A = C; B = deepcopy(A)"},
        telling=True,
    ),
    *fault(
        "A list's new item is spread out",
        "On a list, `+`, `+=` and `extend` add each entry of {B} by itself.",
        {1.0: "L += B -> L.append(B) || L.extend(B) -> L.append(B) || L + B -> L + [B]"},
        telling=True,
    ),
    *fault(
        "`append` adds one item",
        "{B} goes in whole, as a single entry. Its own entries were meant.",
        {1.4: "L.append(B) -> L.extend(B)"},
        telling=True,
    ),
    *fault(
        "Added at the wrong end",
        "{it} leaves the list in the reverse order.",
        {1.5: "L.append(B) -> L.insert(0, B) || L.insert(A, B) -> L.append(B) || L + B -> B + L"},
    ),
    *fault(
        "`or` joins two tests, not two values",
        "Python tests {Y} by itself in {it}. Each side needs a comparison of its own.",
        {
            0.9: "A == B or Y -> A == B or A == Y || (A or Y) == B -> A == B or Y == B"
            " || Y or A == B -> Y == B or A == B || Y and A == B -> Y == B and A == B"
            " || Y and A > B -> Y > B and A > B || A == (B or Y) -> A == B or A == Y"
        },
        telling=True,
    ),
    *fault(
        "`&` and `|` bind before a comparison",
        "Python works out that part of {it} first. Each comparison needs brackets of its own.",
        {
            0.8: "A == B & C == D -> (A == B) & (C == D)"
            " || A >= B & C <= D -> (A >= B) & (C <= D) || A >= B & C < D -> (A >= B) & (C < D)"
            " || A == B | C == D -> (A == B) | (C == D) || A > B | C < D -> (A > B) | (C < D)",
            0.9: " || ".join(
                f"A {test} B {join} C -> (A {test} B) {join} C"
                f" || C {join} A {test} B -> C {join} (A {test} B)"
                for test in (">=", ">", "<", "<=", "==", "!=")
                for join in "&|"
            ),
        },
        telling=True,
    ),
    *fault(
        "A comparison takes all that stands before it",
        "In {it}, Python does the arithmetic first, and compares its result. A comparison that is "
        "one term of a formula needs brackets.",
        {
            1.3: " || ".join(
                f"A {sign} B {test} N -> A {sign} (B {test} N)"
                for sign in "*-"
                for test in (">", ">=", "<", "==")
            )
        },
        telling=True,
    ),
    *fault(
        "`else` takes all that follows it",
        "In {it}, the last operation belongs to the `else` branch alone. It needs brackets.",
        {
            1.0: " || ".join(
                f"B if A else C {sign} D -> (B if A else C) {sign} D"
                for sign in ("==", "!=", "+", "-", "*")
            )
        },
        telling=True,
    ),
    *fault(
        "`if` takes all that stands before it",
        "In {it}, the first operation belongs to one branch alone. It needs brackets.",
        {1.0: " || ".join(f"A {s} B if C else D -> A {s} (B if C else D)" for s in "+-*/")},
        telling=True,
    ),
    *fault(
        "`:=` takes all that follows it",
        "{A} is given the value of everything up to the closing bracket.",
        {
            0.9: " || ".join(
                f"(A := B {sign} C) -> (A := B) {sign} C" for sign in (*"><+-", "==", "!=", ">=")
            )
        },
        telling=True,
    ),
    *fault(
        "The positions are compared, not the entries",
        "{it} compares pairs by their first part, and `enumerate` puts the position there.",
        {
            0.9: "max(enumerate(A)) -> max(enumerate(A), key=lambda a: a[1])"
            " || min(enumerate(A)) -> min(enumerate(A), key=lambda a: a[1])"
        },
        telling=True,
    ),
    *fault(
        "Comparisons in a chain",
        "Python reads {it} as two tests of {B}, joined by “and”. It never compares the first "
        "test's outcome with {C}.",
        {
            0.6: " || ".join(
                f"A {first} B {second} C -> (A {first} B) {second} C"
                f" || C {second} A {first} B -> C {second} (A {first} B)"
                for first in (">=", ">", "<", "<=")
                for second in ("==", "!=")
            )
        },
        telling=True,
    ),
    *fault(
        "An empty one counts as false",
        "{it} takes 0, and an empty list or set, for nothing at all, and replaces it.",
        {1.0: "E or B -> B if E is None else E"},
        telling=True,
    ),
    *fault(
        "Zero and empty count as false",
        "{it} cannot tell 0, or something empty, from nothing at all.",
        {1.2: "not N -> N is None", 1.3: "not E -> E is None"},
        telling=True,
    ),
    *fault(
        "Printed, not returned",
        "`print` shows a value on the screen, and gives the caller nothing.",
        {0.6: "return print(A) -> return A"},
        telling=True,
    ),
    *fault(
        "A list round the result",
        "The brackets or the comma in {it} make a sequence of one.",
        {1.2: "(A,) -> A", 2.0: "[A] -> A"},
    ),
    *fault(
        "A list is needed",
        "{S} should be the one entry of a list.",
        {2.0: "return S -> return [S]", 3.2: "S -> [S]"},
    ),
    *fault(
        "Rounded",
        "{it} loses the fraction, which is needed here.",
        {
            1.3: "int(X) -> X || round(A) -> A || round(A, B) -> A || np.round(A) -> A"
            " || np.round(A, B) -> A || A.astype(int) -> A"
        },
    ),
]
