"""Mechanical changes to a solution: signs, operators, indices and dropped terms."""

import ast
import copy

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
TWINS = [("min", "max"), ("argmin", "argmax"), ("sum", "mean"), ("any", "all"), ("zeros", "ones")]
OPPOSITES = dict(TWINS) | {b: a for a, b in TWINS}


def mutants(source):
    """(the changed line, the whole cell) for each change inside the solution regions."""
    inside, hidden = False, set()
    for number, line in enumerate(source.splitlines(), 1):
        inside = "BEGIN SOLUTION" in line or (inside and "END SOLUTION" not in line)
        hidden |= {number} if inside else set()
    tree = ast.parse(source)
    original = ast.unparse(tree).splitlines()
    for node in list(ast.walk(tree)):
        if getattr(node, "lineno", None) in hidden:
            for changed in _changes(node):
                mutant = ast.unparse(copy.deepcopy(tree, {id(node): changed}))
                pairs = zip(original, mutant.splitlines(), strict=False)
                for old, new in [(a.strip(), b.strip()) for a, b in pairs if a != b][:1]:
                    yield (f"without {old}" if new == "pass" else new), mutant


def _changes(node):
    def but(**fields):
        return type(node)(**{**vars(node), **fields})

    match node:
        case ast.BinOp():
            yield from (but(op=op()) for op in OPERATORS.get(type(node.op), []))
            yield from (node.left, node.right)
        case ast.AugAssign() | ast.BoolOp():
            yield from (but(op=op()) for op in OPERATORS.get(type(node.op), []))
        case ast.Compare(ops=[first, *rest]):
            yield from (but(ops=[op(), *rest]) for op in OPERATORS.get(type(first), []))
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=number) if type(number) in (int, float):
            yield from (but(value=number + 1), but(value=number - 1))
        case ast.Attribute(attr="T"):
            yield node.value
        case ast.Attribute(attr=name) if name in OPPOSITES:
            yield but(attr=OPPOSITES[name])
        case ast.Name(id="min" | "max" | "any" | "all", ctx=ast.Load()):
            yield but(id=OPPOSITES[node.id])
        case ast.Expr(value=ast.Call()) | ast.Assign() | ast.Break() | ast.Continue():
            yield ast.Pass()
