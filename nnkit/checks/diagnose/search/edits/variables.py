"""The wrong variable or number."""

import ast
import builtins
import difflib
import itertools
from collections.abc import Iterator
from functools import lru_cache, partial

from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.search.edits.edit import Edit, Kind, alter, rewrite
from nnkit.checks.diagnose.search.program import Program, Sample

WRONG = Kind(
    "{it} stands where another value should",
    "This place needs another of your own values. Say in words what {it} holds here, and what "
    "the formula asks for.",
    vague=True,
)
UNFIT = Kind(
    "{it} is not the value that is needed here",
    "Either another of your values belongs in its place, or {it} is worked out wrongly. "
    "Say in words what it holds, and what the task asks for.",
    vague=True,
)
VALUES = WRONG, UNFIT
SWAPPED = Kind("{A} and {B} are in each other's place", "Say in words what each of them holds.")
UNKNOWN = Kind(
    "{it} is not defined",
    "Check its spelling. A function should work from its own arguments and variables.",
    telling=True,
)
CONSTANT = Kind(
    "{it} is not Python's spelling", "Python has `True`, `False` and `None`.", telling=True
)
ELSEWHERE = {"true": "True", "false": "False", "TRUE": "True", "FALSE": "False", "null": "None"}
GLOBAL = Kind(
    "{it} comes from outside the function",
    "It is a variable of the notebook, so it does not follow the arguments that you are given.",
    telling=True,
)
NUMBER = Kind(
    "The number {it} is wrong", "Where does {it} come from? Check it against the task.", vague=True
)
AXIS = Kind("The wrong axis", "Write down the array's shape, and what each axis stands for.")
PREVIOUS = Kind(
    "Compared with the one before, not with the best", "{it} is only the place before this one."
)
NEGATED = Kind("The number {it} has the wrong sign", "Check the sign of {it} on a tiny case.")
INDEX = Kind(
    "The wrong entry is picked",
    "Check the index in {whole}. Counting starts at 0, and −1 is the last.",
)
START = Kind(
    "The wrong starting value",
    "{it} is what this holds before the first pass. Try that pass by hand.",
)
FIXED = Kind("A fixed number, where the inputs should decide", "{it} suits some inputs only.")
STORED = Kind(
    "The result goes into the wrong variable",
    "It is kept in {it}. Which variable do the later lines read?",
)
END = 0.3  # the extra cost of taking the first or last of a list


def edits(program: Program) -> Iterator[Edit]:
    pieces = short_values(program)
    for node in program.values():
        number = _number(node)
        if isinstance(node, ast.Attribute) and (owner := program.sample(node.value)):
            yield from () if program.is_callee(node) else _other_fields(program, node, owner)
        if isinstance(node, ast.Name) or node in pieces:
            yield from _other_values(program, node, pieces)
        elif number is not None and _number(program.parent[node]) is None:
            yield from _other_numbers(program, node, number)
        elif isinstance(node, ast.Call | ast.BinOp | ast.Compare):
            yield from _in_place_of(program, node)
    for node in program.nodes(ast.stmt):
        if not hasattr(node, "body"):
            yield from _swapped(program, node)
    for node in program.nodes(ast.Name):
        if isinstance(node.ctx, ast.Store) and isinstance(
            program.parent[node], ast.Assign | ast.AugAssign
        ):
            unread = node.id not in _read(program, node)
            for name in sorted(set(program.scope(node)) - {node.id}):
                if _distance(program.sample(node), program.variables.get(name)) < 1:
                    yield alter(STORED, 1.3 if unread else 2.4, node, id=name)


def _other_fields(program: Program, node: ast.Attribute, owner: Sample) -> Iterator[Edit]:
    for name in owner.fields:
        if name not in (node.attr, _holder(program, node).rpartition(".")[2]):
            edit = alter(WRONG, 1.7, node, attr=name)
            edit.twin = node.attr, name
            yield edit


def _holder(program: Program, node: ast.expr) -> str:
    """What this may be put into. A list that holds itself sends NumPy into an endless descent."""
    call = program.parent[node]
    return syntax.text(call.func).rpartition(".")[0] if isinstance(call, ast.Call) else ""


def short_values(program: Program) -> list[ast.expr]:
    """Values with a short name, such as `outputs[j]` and `len(X)`, that may be taken for others."""
    patterns = [syntax.parsed(text) for text in ("len(A)", "A.size")]
    return [
        node
        for node in program.values()
        if isinstance(node, ast.Subscript)
        or any(syntax.match(one, node, {}) for one in patterns)
        or (_is_field(node) and not program.is_callee(node))
    ]


def _is_field(node: ast.expr) -> bool:
    return isinstance(node, ast.Attribute) and syntax.text(node.value) == "self"


def offers(
    program: Program, node: ast.expr, pieces: list[ast.expr]
) -> Iterator[tuple[float, ast.expr, Sample | None]]:
    """What else could stand at this place: an extra cost, the code, and its kind."""
    scope = program.scope(node)
    for name in scope:
        yield 0, syntax.parsed(name), program.variables.get(name)
    for piece in {syntax.text(piece): piece for piece in pieces}.values():
        if {name.id for name in syntax.names(piece)} <= {*scope, "len"}:
            yield 0.4, syntax.parsed(syntax.text(piece)), program.sample(piece)
    for name in scope:
        if (sample := program.variables.get(name)) and sample.kind == "list":
            yield from ((END, syntax.parsed(f"{name}[{end}]"), sample.item) for end in (0, -1))
    above = program.parent[node]
    is_divisor = isinstance(above, ast.BinOp) and type(above.op) is ast.Div and above.right is node
    if is_divisor or (isinstance(above, ast.Call) and syntax.called(above) == "range"):
        counts = {f"len({name})" for name in program.named(node, lambda s: s.is_sequence)}
        for count in sorted(counts - set(map(syntax.text, pieces))):
            yield END, syntax.parsed(count), Sample("int")
    for loop in program.loops(node)[:1]:  # the entry that the pass before this one has filled in
        counters = [name.id for name in syntax.names(getattr(loop, "target", node), ast.Store)]
        for name in sorted(
            syntax.written(loop) & set(program.named(node, lambda s: s.is_sequence))
        ):
            for index in (f"{counter}{back}" for counter in counters[:1] for back in ("", " - 1")):
                yield END, syntax.parsed(f"{name}[{index}]"), None


def _other_values(program: Program, node: ast.expr, pieces: list[ast.expr]) -> Iterator[Edit]:
    name, mine, kind = syntax.text(node), program.sample(node), WRONG
    if isinstance(node, ast.Name) and name not in _own(program.home[node]):
        if name in program.code.definitions or hasattr(builtins, name):
            return
        if mine and mine.kind in ("other", "function"):
            return
        kind = GLOBAL if name in program.code.values else UNKNOWN
    if kind is UNKNOWN:
        for spelling in (f"np.{name}", "np", "augment", "sigmoid"):
            if spelling.endswith(name) or name == "numpy":
                yield rewrite(UNKNOWN, 0.6, node, spelling)
        if name in ELSEWHERE:
            yield rewrite(CONSTANT, 0.5, node, ELSEWHERE[name])
    source = _only_source(program, node)
    call, holder = program.parent[node], _holder(program, node)
    is_product = isinstance(getattr(call, "op", None), ast.Mult | ast.MatMult)
    is_sum = isinstance(call, ast.BinOp | ast.Compare) and not is_product
    beside = [
        syntax.text(one) for one in ast.iter_child_nodes(call) if is_sum and one._fields
    ]  # nobody means a − a
    if isinstance(call, ast.BinOp) and isinstance(call.op, ast.Div) and call.right is node:
        beside += _factors(call.left)  # nor b · a / a
    for extra, other, sample in offers(program, node, pieces):
        words = syntax.text(other)
        if words not in (name, holder, *beside) and (gap := _distance(mine, sample)) < 2:
            cost = 1.7 + extra + gap - 0.5 * (words not in _read(program, node) and not extra)
            if kind is not WRONG:
                cost = 1.2 + extra - 0.6 * difflib.SequenceMatcher(None, name, words).ratio()
            own = UNFIT if source and kind is WRONG else kind
            edit = rewrite(own, cost + 0.3 * bool(source), node, "B", B=other)
            edit.twin, edit.at = (name, words), [node, *source]
            yield edit


def _factors(node: ast.expr) -> list[str]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        return _factors(node.left) + _factors(node.right)
    return [syntax.text(node)]


def _only_source(program: Program, node: ast.expr) -> list[ast.AST]:
    """The lines that make a variable which only this place reads. The fault may lie there."""
    same = [one for one in syntax.names(program.home[node]) if one.id == syntax.text(node)]
    filled = [n for n in same if isinstance(getattr(program.parent[n], "ctx", None), ast.Store)]
    filled = [n for n in filled if getattr(program.parent[n], "value", None) is n]
    made: list[ast.AST] = [one for one in same if isinstance(one.ctx, ast.Store)]
    return [*filled, *made] if len(same) - len(filled) == 2 and made and node not in filled else []


def _in_place_of(program: Program, node: ast.expr) -> Iterator[Edit]:
    """A whole calculation, where a variable is meant."""
    mine, scope = program.sample(node), program.scope(node)
    if mine is None or isinstance(program.parent[node], ast.Expr):
        return
    inside = {name.id for name in syntax.names(node)}
    is_compared = any(isinstance(one, ast.Compare) for one in program.ancestors(node))
    if is_compared and program.is_index(node) and syntax.matched("A - 1", node):
        for name in sorted(set(program.named(node, lambda s: s.kind == "int")) - inside):
            yield rewrite(PREVIOUS, 1.6, node, "B", B=name)
    for name in scope:
        if name not in inside and _distance(mine, program.variables.get(name)) < 0.7:
            edit = rewrite(UNFIT, 3.0 - 0.8 * (name not in _read(program, node)), node, "B", B=name)
            edit.destroys = True
            yield edit


def _is_start(program: Program, node: ast.AST) -> bool:
    """Whether this gives a variable a value that a loop goes on to change."""
    if not (isinstance(node, ast.Assign) and isinstance(own := node.targets[0], ast.Name)):
        return False
    block = program.block(node)
    loops = (one for one in block[block.index(node) :] if isinstance(one, syntax.LOOPS))
    return any(own.id in syntax.written(loop) for loop in loops)


def _other_numbers(program: Program, node: ast.expr, number: float) -> Iterator[Edit]:
    above, is_index = program.parent[node], program.is_index(node)
    kind = INDEX if is_index else START if _is_start(program, above) else NUMBER
    if isinstance(above, ast.keyword) and above.arg == "axis":
        kind = AXIS
    whole = next((n for n in program.ancestors(node) if isinstance(n, ast.Subscript)), node)
    others = {number + 1: 1.5, number - 1: 1.5, -number: 1.5, 0: 1.7, 1: 1.7, -1: 1.7, 2: 2.2}
    if not is_index:
        others |= {0.5: 2.3, number * 2: 1.95, number / 2: 1.95} if number else {0.5: 2.3}
    if number % 1 or number > 1000:  # a 0 too many or too few, or the sign of an exponent
        others |= {float(f"{other:.12g}"): 2.1 for other in (number * 10, number / 10, 1 / number)}
    if isinstance(getattr(above, "op", None), ast.Mult | ast.Div) and abs(number) != 1:
        # These would be a factor too many, a sign or both, which have their own names.
        others = {other: cost for other, cost in others.items() if other not in (1, -1, -number)}
    if isinstance(getattr(above, "op", None), ast.Pow):
        others.pop(-number, None)  # that would be multiplying for dividing
    texts = {repr(other): cost for other, cost in others.items() if other != number}
    if isinstance(above, ast.Assign):
        texts |= {"np.inf": 1.4, "-np.inf": 1.4}
    for words, cost in texts.items():
        is_negated = kind is NUMBER and words == repr(-number)
        edit = rewrite(NEGATED if is_negated else kind, cost, node, words, whole=whole)
        edit.twin, edit.destroys = (number, words), words == "0" and isinstance(above, ast.BinOp)
        yield edit
    for name in program.scope(node):
        sample, sizes = program.variables.get(name), []
        if sample and (sample.kind == "int" or (sample.kind == "float" and not is_index)):
            sizes = [name]
        elif sample and sample.is_sequence and number >= 2:
            sizes = [f"len({name})", f"len({name}) - 1"] + [f"{name}.shape[1]"] * (
                len(sample.shape) > 1
            )
        for size in sizes:
            edit = rewrite(
                INDEX if is_index else FIXED,
                2.0 if number not in (0, 1) or is_index else 2.5,
                node,
                "B",
                B=syntax.parsed(size),
                whole=whole,
            )
            edit.twin = number, size
            yield edit


def _swapped(program: Program, statement: ast.stmt) -> Iterator[Edit]:
    read = [name for name in syntax.names(statement, ast.Load) if name.id in program.scope(name)]
    for first, second in itertools.combinations(sorted({name.id for name in read}), 2):
        if _distance(program.variables.get(first), program.variables.get(second)) < 0.5:
            other = {first: second, second: first}
            patches = [(n, partial(syntax.but, n, id=other[n.id])) for n in read if n.id in other]
            yield Edit(
                SWAPPED, 2.0, patches, [patches[0][0]], {"A": f"`{first}`", "B": f"`{second}`"}
            )


def _number(node: ast.AST) -> float | None:
    match node:
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
            return number
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
            return -number
    return None


@lru_cache(maxsize=8)
def _own(function: ast.FunctionDef) -> set[str]:
    found = {name.id for name in syntax.names(function, ast.Store)}
    found |= {node.name for node in ast.walk(function) if isinstance(node, ast.FunctionDef)}
    found |= {one.asname or one.name for one in ast.walk(function) if isinstance(one, ast.alias)}
    return found | {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}


def _read(program: Program, node: ast.AST) -> set[str]:
    return program.read[program.home[node]]


def _distance(mine: Sample | None, other: Sample | None) -> float:
    """How unlike two values are: 2 or more if nobody would take one for the other."""
    if mine is None or other is None:
        return 0.4
    if mine.kind == other.kind:
        return 0 if len(mine.shape) == len(other.shape) else 0.6
    if mine.is_number and other.is_number:
        return 0.4
    alike = (mine.is_numeric and other.is_numeric) or (mine.is_sequence and other.is_sequence)
    return 0.9 if alike else 2
