"""A static bound on the work that a merchant's template can cause."""

import re

from jinja2 import Environment, nodes

MAX_LENGTH = 10_000  # characters of a template that has any logic
MAX_REPEATED = 1_000  # characters or items that `*` may make
_MAX_SIZE = 1_000_000
_GIVEN = 100  # the size assumed of a value that the assistant supplies
_WIDE_FIELD = re.compile(r"%[^a-zA-Z%]*(?:\d{3}|\*)|%\(|\{[^}]*(?:\d{3}|\{)")

# Filters and methods, by whether the result can be larger than all that goes in.
_PLAIN = frozenset(
    "abs capitalize count d default dictsort e endswith escape first float get groupby int items "  # noqa: SIM905
    "keys last length list listed lower lstrip max min reject rejectattr removeprefix "
    "removesuffix reverse round rstrip safe select selectattr sort split splitlines startswith "
    "string strip striptags sum title trim truncate unique upper urlencode values wordcount "
    "cycle random".split()
)
_GROWING = frozenset({"join", "replace"})


def check_cost(wording: str) -> None:
    """Raise ValueError, with the reason, unless the template is sure to render quickly."""
    if "{" not in wording:
        return
    if len(wording) > MAX_LENGTH:
        raise ValueError(f"a template takes at most {MAX_LENGTH:,} characters")
    tree = Environment().parse(wording)
    try:
        _Estimate(tree).size(tree)
    except RecursionError:
        raise ValueError("this template is nested too deeply") from None


def has_wide_field(pattern: str) -> bool:
    """Return whether a format string could pad a value to 100 characters or more."""
    return _WIDE_FIELD.search(pattern) is not None


class _Estimate:
    """Gives each node a size: the length of a text or list, or the value of a number."""

    def __init__(self, tree: nodes.Template) -> None:
        self._sizes: dict[str, int] = {}
        self._macros = list(tree.find_all(nodes.Macro))
        self._items: list[set[str]] = []  # the names that each enclosing loop binds
        self._in_macro = False
        targets = [each.target for each in tree.find_all(nodes.Assign)]
        targets += (each.target for each in tree.find_all(nodes.AssignBlock))
        self._assigned = {name for target in targets for name in _names(target)}

    def size(self, node: nodes.Node) -> int:
        size = self._expression(node) if isinstance(node, nodes.Expr) else self._statement(node)
        if size > _MAX_SIZE and not isinstance(node, nodes.Const):
            raise ValueError("this template could make far too much text")
        return size

    def _statement(self, node: nodes.Node) -> int:
        match node:
            case nodes.Assign(target=target, node=value):
                return self._bind(_names(target), self.size(value))
            case nodes.AssignBlock(target=target):
                return self._bind(_names(target), self._parts(node))
            case nodes.For():
                return self._loop(node)
            case nodes.Macro():
                return 0  # its body counts wherever it is called
            case nodes.Output() | nodes.If() | nodes.Template() | nodes.Helper():
                return self._parts(node)
        raise ValueError("a template can use only if, for, set and macro")

    def _expression(self, node: nodes.Expr) -> int:
        match node:
            case nodes.Const(value=int(number)):
                return abs(number)
            case nodes.Const(value=text) | nodes.TemplateData(data=text):
                return len(str(text))
            case nodes.Name(name=name):
                return self._sizes.get(name, _GIVEN)
            case nodes.Compare(expr=left, ops=operands):
                for side in (left, *(each.expr for each in operands)):
                    self.size(side)
                return 1
            case nodes.Mul():
                return self._product(node)
            case nodes.Mod(left=left, right=right) if not _is_number(right) or _is_text(left):
                return _GIVEN * _fields(left) + self._parts(node)
            case nodes.Filter() | nodes.Call():
                return self._applied(node)
            case nodes.Pow():
                raise ValueError("a template cannot raise to a power")
        return self._parts(node)

    def _parts(self, node: nodes.Node, *without: str) -> int:
        return sum(map(self.size, node.iter_child_nodes(exclude=without)))

    def _bind(self, names: set[str], size: int) -> int:
        self._sizes |= {name: max(size, self._sizes.get(name, 0)) for name in names}
        return size

    def _product(self, node: nodes.Mul) -> int:
        size = max(1, self.size(node.left)) * max(1, self.size(node.right))
        if size > MAX_REPEATED and any(map(_is_text, node.find_all(nodes.Literal))):
            raise ValueError(f"a template cannot repeat text past {MAX_REPEATED:,} characters")
        return size

    def _loop(self, node: nodes.For) -> int:
        """Return a loop's size. One over a part of the outer loop's item does not multiply it."""
        if node.recursive:
            raise ValueError("a template's loop cannot be recursive")
        if self._items and _root(node.iter) not in self._items[-1] - self._assigned:
            raise ValueError(
                "a loop inside another may go only over a part of the outer one's item"
            )
        size = self.size(node.iter)
        rounds = 1 if self._items else max(1, size)
        self._bind(_names(node.target), size)
        self._items.append(set() if self._in_macro else _names(node.target))
        body = self._parts(node, "iter", "target")
        self._items.pop()
        return rounds * max(1, body)

    def _applied(self, node: nodes.Filter | nodes.Call) -> int:
        subject: nodes.Node | None
        match node:
            case nodes.Filter(name=name, node=subject):
                pass
            case nodes.Call(node=nodes.Getattr(attr=name, node=subject)):
                pass
            case nodes.Call(node=nodes.Name(name=name)):
                return self._macro(name, self._parts(node, "node"))
            case _:
                raise ValueError("a template can call only its own macros and plain methods")
        whole, given = self.size(subject) if subject else _GIVEN, self._parts(node, "node")
        if name == "map" and not (node.dyn_args or node.args[1:]):  # by attribute, or one filter
            name = str(getattr(node.args[0], "value", name)) if node.args else "get"
        if name in _GROWING:
            return (1 + whole) * (1 + given)
        if name == "format":
            return whole + (_GIVEN + given) * _fields(subject)
        if name not in _PLAIN or (name == "round" and given > _GIVEN // 5):
            raise ValueError(f"a template cannot use {name} in this way")
        return whole + given

    def _macro(self, name: str, given: int) -> int:
        macros = [each for each in self._macros if each.name == name]
        if not macros or name in self._assigned:
            raise ValueError(f"a template cannot call {name}")
        if self._in_macro:
            raise ValueError("a template's macro cannot call a macro")
        items, size = self._items, given
        self._in_macro, self._items = True, [set()] if items else []
        for macro in macros:
            given += sum(map(self.size, macro.defaults))
            self._bind({"varargs", "kwargs", *(each.name for each in macro.args)}, given)
            size += sum(map(self.size, macro.body))
        self._in_macro, self._items = False, items
        return size


def _names(target: nodes.Node) -> set[str]:
    found = (target, *target.find_all(nodes.Name))
    return {each.name for each in found if isinstance(each, nodes.Name)}


def _root(node: nodes.Node | None) -> str | None:
    """Return the name whose value this expression picks a part of, if it does no more."""
    match node:
        case nodes.Name(name=name):
            return name
        case nodes.Getattr(node=whole) | nodes.Getitem(node=whole):
            return _root(whole)
        case nodes.Call(node=whole) | nodes.Filter(node=whole):
            adds = getattr(node, "name", None) in ("d", "default", *_GROWING)
            plain = isinstance(node, nodes.Filter) or not (node.args or node.kwargs)
            return _root(whole) if plain and not adds else None
    return None


def _is_number(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Const) and isinstance(node.value, int | float)


def _is_text(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Literal) and not _is_number(node)


def _fields(pattern: nodes.Node | None) -> int:
    if not isinstance(pattern, nodes.Const) or has_wide_field(text := str(pattern.value)):
        raise ValueError("a format must be written out, and pad to fewer than 100 characters")
    return text.count("%") + text.count("{")
