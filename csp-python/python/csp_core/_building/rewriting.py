"""Rewrites nested expressions in the *plain* form that the engine takes.

A plain expression is linear. A plain test is a Boolean variable, a comparison of plain
expressions, or the negation of either. Any other part gets a helper variable. Each helper has
exactly one value in every assignment of the model's own variables, so none changes a count.

So a partial function is made total, and the conditions under which it really has a value, its
*needs*, join the nearest comparison or constraint around it.
"""

from collections.abc import Hashable
from typing import Any, TypeAlias

from .. import _native
from .._terms.constraints import Constraint
from .._terms.expressions import BoolVar, Call, Condition, Formula, IntVar, Sum, Term
from .._terms.functions import members
from .._terms.numbers import LARGEST
from . import bounds, shortcuts

Statement: TypeAlias = Condition | Constraint

LONGEST_NAME = 60
"""A helper is named after what it stands for, other helpers included, so names need a cap."""


class Rewriter:
    """The engine's model, all its variables, and what each helper stands for."""

    def __init__(self) -> None:
        self.native = _native.Model()
        self.vars: list[IntVar] = []
        self.helpers: dict[Hashable, Any] = {}
        self._calls: dict[Call, tuple[Term, list[Condition]]] = {}
        self._junctions: dict[Formula, Condition] = {}

    def copy(self) -> "Rewriter":
        twin = Rewriter()
        twin.native, twin.vars = self.native.copy(), self.vars.copy()
        twin.helpers = self.helpers.copy()
        return twin

    def int_var(self, name: str | None, ranges: list[bounds.Bounds], meaning: Any = None) -> IntVar:
        if (
            ranges
            and (beyond := max(ranges[0][0], ranges[-1][1], key=abs))
            and abs(beyond) > LARGEST
        ):
            raise OverflowError(f"{name or 'a variable'} could be {beyond}, which is beyond ±2**62")
        var = IntVar(self.native, name, ranges, meaning)
        self.vars.append(var)
        return var

    def bool_var(self, name: str | None, meaning: Condition | None = None) -> BoolVar:
        var = BoolVar(self.native, name, None, meaning)
        self.vars.append(var)
        return var

    def plain_parts(self, item: Statement) -> list[Statement]:
        """Statements that the engine takes, and that together say what `item` does."""
        if isinstance(item, Constraint):
            return self._constraint(item)
        item = shortcuts.negated_inwards(item)
        if not isinstance(item, Formula) or item._relation == "~":
            return [self.test(item)]
        if item._relation == "&":
            return [part for member in members(item) for part in self.plain_parts(member)]
        if item._relation == "^":
            return [Formula("^", tuple(map(self.literal, members(item))))]
        if item._relation == "|":
            return self._clause(members(item))
        if (direct := shortcuts.as_constraint(item)) is not None:
            return self._constraint(direct)
        needs: list[Condition] = []
        return [self._comparison(item, needs), *self._needed(needs, None)]

    def _needed(self, needs: list[Condition], guard: Condition | None) -> list[Statement]:
        wanted = needs if guard is None else map(guard.implies, needs)
        return [part for need in wanted for part in self.plain_parts(need)]

    def _clause(self, options: list[Condition]) -> list[Statement]:
        if len(options) == 1:
            return self.plain_parts(options[0])
        if len(options) == 2 and isinstance(last := options[1], Formula) and last._relation == "&":
            # What a condition implies needs no Boolean of its own.
            first = self.literal(options[0])
            return [part for member in members(last) for part in self.plain_parts(first | member)]
        return [Formula("|", tuple(map(self.test, options)))]

    def _constraint(self, item: Constraint) -> list[Statement]:
        needs: list[Condition] = []
        groups = tuple([tuple([self.linear(it, needs) for it in group]) for group in item._groups])
        presences = tuple([it if it is None else self.literal(it) for it in item._presences])
        guard = None if item._guard is None else self.literal(item._guard)
        plain = Constraint(item._kind, groups, item._data, presences, guard)
        return [plain, *self._needed(needs, guard)]

    def test(self, item: Condition) -> Condition:
        """A plain test that is true just when `item` is."""
        if not isinstance(item, Formula):
            return item
        if item._relation == "~":
            return ~self.test(item._args[0])
        if item._relation in ("&", "|", "^"):
            if item not in self._junctions:
                self._junctions[item] = self._junction(item._relation, members(item))
            return self._junctions[item]
        needs: list[Condition] = []
        comparison = self._comparison(item, needs)
        return self._junction("&", [comparison, *needs]) if needs else comparison

    def literal(self, item: Condition) -> Condition:
        """The same as a Boolean variable or its negation."""
        test = self.test(item)
        if not isinstance(test, Formula):
            return test
        if test._relation == "~":
            return ~self.literal(test._args[0])
        left, right = test._args
        right = tuple(right.ranges) if test._relation == "in" else _key(right)
        key = (test._relation, _key(left), right)
        if key not in self.helpers:
            self.helpers[key] = self.bool_var(None, test)
        helper: BoolVar = self.helpers[key]
        return helper

    def _comparison(self, item: Formula, needs: list[Condition]) -> Formula:
        left, right = item._args
        left = self.linear(left, needs)
        right = right if item._relation == "in" else self.linear(right, needs)
        return Formula(item._relation, (left, right))

    def _junction(self, relation: str, items: list[Condition]) -> Condition:
        if len(items) == 1:
            return self.test(items[0])
        total = self.linear(Sum(tuple(part for item in items for part in (1, item))), [])
        if relation != "^":
            return Formula(">=", (total, len(items) if relation == "&" else 1))
        if len(items) <= 2:
            return Formula("==", (total, 1))
        literals = tuple(map(self.literal, items))
        key = ("^", _key(total))
        if key not in self.helpers:
            self.helpers[key] = self.bool_var(_name(Formula("^", literals)))
            self.native.post(Formula("^", (*literals, ~self.helpers[key])), None, "auto", True)
        helper: BoolVar = self.helpers[key]
        return helper

    def linear(self, item: Term, needs: list[Condition]) -> Term:
        """A plain expression that equals `item` if the conditions added to `needs` are true."""
        if isinstance(item, (int, IntVar)):
            return item
        if isinstance(item, Condition):
            literal = self.literal(item)
            return 1 - ~literal if isinstance(literal, Formula) else literal
        if isinstance(item, Call):
            if item not in self._calls:
                own: list[Condition] = []
                self._calls[item] = self._call(item, own), list(dict.fromkeys(own))
            result, own = self._calls[item]
            needs += own
            return result
        leaves, constant = _native.flatten(item)
        parts = (part for factor, leaf in leaves for part in (factor, self.linear(leaf, needs)))
        return Sum((*parts, 1, constant))

    def _call(self, call: Call, needs: list[Condition]) -> Term:
        function, first = call._function, self.linear(call._args[0], needs)
        args = [first]
        for place, arg in enumerate(call._args[1:]):
            own: list[Condition] = []
            args.append(self.linear(arg, own))
            # An item that is not chosen may lack a value.
            is_chosen = Formula("==", (first, place))
            needs += map(is_chosen.implies, own) if function == "element" else own
        match function:
            case "place":
                return self._place(first, bounds.of_sum(args[1])[0], needs)
            case "floordiv" | "mod" | "div" | "rem":
                return self._division(function, first, args[1], needs)
            case "pow" if bounds.of_sum(args[1])[0] < 0:
                needs.append(Formula(">=", (args[1], 0)))
                return self._helper("pow", first, self._helper("maximum", args[1], 0))
        return self._helper(function, *args)

    def _place(self, index: Term, length: int, needs: list[Condition]) -> Term:
        low, high = bounds.of_sum(index)
        if low >= 0 and high < length:
            return index
        needs.append(Sum((1, index)).is_in(range(length)))
        return self._helper("times", self.linear(needs[-1], []), index, within=(0, length - 1))

    def _division(self, function: str, x: Term, y: Term, needs: list[Condition]) -> Term:
        low, high = bounds.of_sum(y)
        if low <= 0 <= high:
            is_zero = Formula("==", (y, 0))
            needs.append(~is_zero)
            y = self.linear(y + is_zero, [])
        if function in ("div", "rem"):
            return self._helper(function, x, y)
        towards_zero = self._helper("div" if function == "floordiv" else "rem", x, y)
        if low >= 0 and bounds.of_sum(x)[0] >= 0:
            return towards_zero
        # The engine rounds towards zero. Python differs where that leaves a rest against y's sign.
        rest = self._helper("rem", x, y)
        differs = rest < 0 if low >= 0 else (rest != 0) & ((rest < 0) ^ Formula("<", (y, 0)))
        return self.linear(
            towards_zero - differs if function == "floordiv" else rest + differs * y, []
        )

    def _helper(self, function: str, *args: Term, within: bounds.Bounds | None = None) -> IntVar:
        key = (function, *map(_key, args))
        if key not in self.helpers:
            within = within or bounds.of_function(function, list(map(bounds.of_sum, args)))
            for arg in args:
                self.native.check(arg)
            result = self.int_var(_name(Call(function, args)), [within])
            self.native.post(Constraint(function, (args, (result,))), None, "auto", True)
            self.helpers[key] = result
        helper: IntVar = self.helpers[key]
        return helper


def _key(linear: Term) -> Hashable:
    leaves, constant = _native.flatten(linear)
    return (constant, *((coefficient, id(var)) for coefficient, var in leaves))


def _name(meaning: object) -> str:
    text = repr(meaning)
    return text if len(text) <= LONGEST_NAME else text[: LONGEST_NAME - 3] + "..."
