"""Faults in a formula: signs, operators, comparisons, and pieces too many or too few."""

from nnkit.checks.diagnose.search.edits.rules import fault

RULES = [
    *fault(
        "A sign is reversed",
        "Look at the signs in {it}. Try it on a tiny case: does it move the way that it should?",
        {
            0.95: "return -A -> return A",
            1.0: "A - B -> B - A || A + B -> A - B || A - B -> A + B || -A -> A"
            " || A += B -> A -= B || A -= B -> A += B",
        },
        slight=True,
    ),
    *fault(
        "A minus sign is missing", "{it} enters with the wrong sign.", {2.0: "T -> -T"}, slight=True
    ),
    *fault(
        "The exponent's sign",
        "{it} grows with {X}. Should it?",
        {1.0: "np.exp(X) -> np.exp(-X)"},
        slight=True,
        spelt=r"exp\((?!-)",
    ),
    *fault(
        "A tie goes the wrong way",
        "What does {it} give when its two sides are equal, and what does the task ask for then?",
        {0.9: "A > B -> A >= B || A >= B -> A > B || A < B -> A <= B || A <= B -> A < B"},
    ),
    *fault(
        "A comparison is the wrong way round",
        "Say in words when {it} is true, and compare that with the task.",
        {
            1.2: "A > B -> A < B || A < B -> A > B || A >= B -> A <= B || A <= B -> A >= B"
            " || A == B -> A != B || A != B -> A == B || A in B -> A not in B"
            " || A not in B -> A in B || not A -> A || ~A -> A",
            1.5: "A > B -> A <= B || A < B -> A >= B || A >= B -> A < B || A <= B -> A > B",
            2.8: "Q -> np.logical_not(Q)",
        },
    ),
    *fault(
        "The comparison asks the wrong question",
        "Is it equality that matters in {it}, or which side is larger?",
        {
            1.9: "A == B -> A >= B || A == B -> A <= B || A == B -> A > B || A == B -> A < B"
            " || A != B -> A < B || A != B -> A > B || A > B -> A != B || A < B -> A != B"
            " || A >= B -> A == B || A <= B -> A == B || A > B -> A == B || A < B -> A == B"
            " || A != B -> A >= B || A != B -> A <= B",
        },
    ),
    *fault(
        "“And” and “or” are mixed up",
        "Must both sides of {it} hold, or is one enough?",
        {
            1.3: "Q and B -> Q or B || Q or B -> Q and B || A and Q -> A or Q || A or Q -> A and Q"
            " || A & B -> A | B || A | B -> A & B || A |= B -> A &= B || A &= B -> A |= B",
        },
    ),
    *fault(
        "“Both true” is not “equal”",
        "{it} is true where neither side is 0, whether they agree or not.",
        {1.5: "np.logical_and(A, B) -> A == B || H & V -> H == V"},
    ),
    *fault(
        "A condition too many",
        "One side of {it} has no basis in the task.",
        {
            2.0: "A and B -> A || A and B -> B || A or B -> A || A or B -> B || A & B -> A"
            " || A & B -> B"
        },
    ),
    *fault(
        "A special case too many",
        "The task makes no distinction by {A}.",
        {
            2.0: "B if A else C -> B || B if A else C -> C || np.where(A, B, C) -> B"
            " || np.where(A, B, C) -> C"
        },
    ),
    *fault(
        "Brackets are missing round a denominator",
        "Python reads {it} from left to right, so it divides by the 1 alone.",
        {0.6: "A / 1 + B -> A / (1 + B) || A / 1 - B -> A / (1 - B)"},
        telling=True,
    ),
    *fault(
        "Brackets are missing round a denominator",
        "Python reads {it} from left to right, so the last factor multiplies.",
        {0.9: "A / B * B -> A / (B * B) || A / 2 * N -> A / (2 * N)"},
        telling=True,
    ),
    *fault(
        "Brackets are missing round an exponent",
        "In {it}, Python raises to the power first, and then halves.",
        {0.7: "A ** 1 / 2 -> A ** 0.5 || A ** -1 / 2 -> A ** -0.5"},
        telling=True,
    ),
    *fault(
        "The two branches are swapped",
        "Which value should {it} give when its condition holds?",
        {1.3: "B if A else C -> C if A else B || np.where(A, B, C) -> np.where(A, C, B)"},
    ),
    *fault(
        "Multiplying and dividing are mixed up",
        "Should {it} grow or shrink as {B} grows?",
        {
            1.6: "A * B -> A / B || A / B -> A * B || A *= B -> A /= B || A /= B -> A *= B",
            2.0: "B * A -> A / B",
        },
    ),
    *fault(
        "A ratio is upside down",
        "In {it}, which is divided by which?",
        {1.6: "A / B -> B / A", 3.6: "T -> 1 / T"},
    ),
    *fault(
        "The wrong operation",
        "Check against the formula how {A} and {B} are combined.",
        {
            2.4: "A + B -> A * B || A * B -> A + B || A % B -> A // B || A // B -> A % B"
            " || A ** B -> A * B || A * B -> A ** B || A / B -> A - B || A - B -> A / B",
            2.9: "A * B -> A - B || A - B -> A * B || A ** B -> B ** A || A *= B -> A += B",
        },
    ),
    *fault(
        "An amount and a share are mixed up",
        "Is {N} a fixed amount, or a share of {A}?",
        {
            2.3: "A + N -> A * (1 + N) || A - N -> A * (1 - N) || A * (1 + N) -> A + N"
            " || (1 + N) * A -> A + N || A * (1 - N) -> A - N"
        },
    ),
    *fault(
        "A factor too many",
        "Where in the formula does {B} come from?",
        {
            1.5: "A * B -> A || B * A -> A",
            2.6: "A @ B -> A || B @ A -> A",
        },
    ),
    *fault(
        "A division too many",
        "The task does not ask for {A} to be divided by {B}.",
        {1.5: "A / B -> A || A // B -> A"},
    ),
    *fault(
        "A plain average, where a weighted one is needed",
        "{it} lets both count alike.",
        {2.2: "(A + B) / 2 -> (N * A + K * B) / (N + K) || (A + B) / 2 -> U @ [A, B] / U.sum()"},
    ),
    *fault(
        "Compared with the one before, not with the best",
        "{it} is only the previous entry.",
        {2.0: "L[-2] -> min(L[:-1]) || L[-2] -> max(L[:-1])"},
    ),
    *fault(
        "A term too many",
        "Where in the formula does {B} come from?",
        {1.8: "A + B -> A || B + A -> A || A - B -> A", 2.1: "B - A -> A", 2.6: "B - A -> -A"},
    ),
    *fault("A power too many", "Should {A} be raised to a power here?", {1.7: "A ** B -> A"}),
    *fault(
        "Out by a factor of 2",
        "{it} is twice or half what it should be. Check the formula for a 2 or a ½.",
        {2.0: "T -> T * 2 || T -> T / 2"},
        slight=True,
    ),
    *fault("A percentage", "{it} should be a share of 1.", {3.5: "T -> T / 100"}),
    *fault("A square is missing", "{it} enters the formula squared.", {2.3: "Y -> Y ** 2"}),
    *fault("A square root is missing", "{it} is still a square.", {2.4: "X -> np.sqrt(X)"}),
    *fault(
        "The sign should not matter here",
        "{it} can be negative, and only its size counts.",
        {2.4: "T -> abs(T)"},
    ),
    *fault("The complement", "{it} counts the opposite of what is wanted.", {2.7: "X -> 1 - X"}),
    *fault(
        "The others are counted",
        "{it} is the number that {B} leaves over.",
        {0.9: "len(A) - B -> B || A.size - B -> B || A.shape[0] - B -> B"},
    ),
    *fault(
        "Off by one",
        "Count {it} on a tiny case: where does it start, and where does it stop?",
        {
            1.4: "I + 1 -> I || I - 1 -> I || H + 1 -> H || H - 1 -> H",
            1.8: "I -> I + 1 || I -> I - 1",
            3.8: "V -> V + 1 || V -> V - 1",
        },
        slight=True,
    ),
    *fault(
        "Half of the sigmoid's slope is missing",
        "The slope of a sigmoid is a product of two factors, and {it} is only one of them.",
        {2.4: "1 - X -> X * (1 - X)", 3.2: "X -> X * (1 - X)"},
    ),
    *fault(
        "The sigmoid's slope is missing",
        "{it} is the error at the output. On its way back it passes through the sigmoid.",
        {1.5: "A - B -> (A - B) * A * (1 - A) || B - A -> (B - A) * A * (1 - A)"},
    ),
    *fault(
        "The sigmoid is not applied", "{it} has yet to pass through it.", {2.9: "T -> sigmoid(T)"}
    ),
    *fault(
        "The sigmoid's slope does not belong here",
        "{it} holds the factor f (1 − f). Which link of the chain would it come from?",
        {1.5: "A * X * (1 - X) -> A || A * (1 - X) * X -> A || X * (1 - X) * A -> A"},
    ),
    *fault(
        "The threshold is not applied",
        "{it} is still a weighted sum, where the unit's decision is needed.",
        {3.3: "T -> 1 * (T >= 0) || T -> np.where(T >= 0, 1, -1)"},
    ),
    *fault(
        "The threshold does not belong here",
        "{it} is a decision, where the number itself is needed.",
        {
            2.0: "V >= N -> V || V > N -> V || B if A >= 0 else C -> A"
            " || B if A > 0 else C -> A || np.where(A >= 0, B, C) -> A"
        },
    ),
    *fault(
        "0 and 1 are mixed up with ±1",
        "Which two values does {it} take, and which two does this line need?",
        {3.3: "X -> 2 * X - 1", 3.9: "X -> (X + 1) / 2"},
    ),
    *fault(
        "The logarithm of 0",
        "{it} is −inf where {A} is 0, and 0 times that is nan. Such a term should count as 0.",
        {
            1.0: "np.log2(A) -> np.log2(A + (A == 0)) || np.log(A) -> np.log(A + (A == 0))"
            " || math.log2(A) -> np.log2(A + (A == 0))",
        },
        telling=True,
    ),
    *fault(
        "A division by zero",
        "{B} can be 0. What does the task ask for then?",
        {2.1: "A / B -> A / (B + (B == 0))", 2.6: "A / B -> A / B if B else 0"},
        telling=True,
    ),
    *fault(
        "Not kept within its limits", "{it} can leave its range.", {3.4: "T -> np.clip(T, -1, 1)"}
    ),
]
