"""The sandbox for merchants' formulas: a syntax allow-list, then RestrictedPython.

RestrictedPython bounds neither time nor memory, so the allow-list does: with no loop, power or
shift, and every intermediate value held to 63 bits, a formula costs at most its length.
"""

import ast
from collections.abc import Callable
from functools import lru_cache

from RestrictedPython import RestrictingNodeTransformer, compile_restricted_eval

MAX_CHARACTERS = 5_000
MAX_NODES = 500
MAX_VALUE = 2**63 - 1
VARIABLES = ("amount", "count")
FUNCTIONS = ("min", "max")
SYNTAX = (
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.UnaryOp, ast.USub),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
    *(ast.BoolOp, ast.And, ast.Or, ast.Not, ast.UAdd, ast.IfExp, ast.Load),
)


@lru_cache(maxsize=1024)
def compile_formula(source: str) -> Callable[[int, int], int]:
    """Return the discount as a function of amount and count. Raise ValueError, naming the cause."""
    if len(source) > MAX_CHARACTERS:
        raise ValueError(f"is longer than {MAX_CHARACTERS} characters")
    try:
        tree = ast.parse(source.strip(), mode="eval")
        _check(tree.body)
        compiled = compile_restricted_eval(tree, policy=_Policy)
    except SyntaxError as error:
        raise ValueError(f"is not one expression: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise ValueError("is nested too deeply") from None
    if compiled.errors:
        raise ValueError(compiled.errors[0])
    sandbox = {"__builtins__": {"min": min, "max": max}, "_bounded_": _bounded}

    def discount(amount: int, count: int) -> int:
        try:
            return max(0, int(eval(compiled.code, sandbox, {"amount": amount, "count": count})))
        except ArithmeticError:
            return 0

    return discount


def _check(expression: ast.expr) -> None:
    nodes = list(ast.walk(expression))
    if len(nodes) > MAX_NODES:
        raise ValueError(f"has more than {MAX_NODES} nodes")
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    for node in nodes:
        if refusal := _refusal(node, node in called):
            raise ValueError(refusal)


def _refusal(node: ast.AST, is_called: bool) -> str | None:
    match node:
        case ast.Call(func=ast.Name(id=name), args=[_, _, *_], keywords=[]) if name in FUNCTIONS:
            return None
        case ast.Call():
            return "may call only min and max, with two or more numbers"
        case ast.Name(id=name):
            return None if is_called or name in VARIABLES else f"knows no {name:.40}"
        case ast.Constant(value=value):
            return None if type(value) is int else "may hold only whole numbers"
        case ast.Div():
            return "may not use /; divide with //"
    return None if isinstance(node, SYNTAX) else f"may not use {type(node).__name__}"


def _bounded(value: int) -> int:
    if abs(value) > MAX_VALUE:
        raise OverflowError
    return value


class _Policy(RestrictingNodeTransformer):  # type: ignore[misc]
    """RestrictedPython's own policy, plus a guard around whatever can leave 63 bits."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:  # noqa: N802
        node.left, node.right = self.visit(node.left), self.visit(node.right)
        return _guarded(node)

    def visit_Constant(self, node: ast.Constant) -> ast.expr:  # noqa: N802
        return _guarded(node) if isinstance(node.value, int) and node.value > MAX_VALUE else node


def _guarded(node: ast.expr) -> ast.expr:
    guard = ast.copy_location(ast.Name("_bounded_", ast.Load()), node)
    return ast.copy_location(ast.Call(guard, [node], []), node)
