"""Other ways to say what must hold, which need fewer helper variables."""

from .._terms.constraints import Constraint
from .._terms.expressions import Call, Condition, Formula, IntVar
from .._terms.functions import members

# The engine's constraint of each name holds just where the function has that value.
DIRECT = {"abs", "times", "minimum", "maximum", "count", "div", "rem"}


def negated_inwards(item: Condition) -> Condition:
    """A negated junction as a junction. Anything else stays as it is."""
    inner = item._args[0] if isinstance(item, Formula) and item._relation == "~" else None
    if not isinstance(inner, Formula) or inner._relation not in ("&", "|", "^"):
        return item
    if inner._relation == "^":
        return Formula("^", (*members(inner), Formula("&", ())))
    return Formula("|" if inner._relation == "&" else "&", tuple(~it for it in members(inner)))


def as_constraint(item: Formula) -> Constraint | None:
    """`function(...) == result` as the engine's own constraint, if it has one."""
    call, result = item._args if isinstance(item._args[0], Call) else item._args[::-1]
    if item._relation != "==" or not isinstance(call, Call):
        return None
    if call._function in DIRECT:
        return Constraint(call._function, (call._args, (result,)))
    index, *choices = call._args
    # In a constraint every operand must have a value, whether it is chosen or not.
    if call._function != "element" or not all(isinstance(it, int | IntVar) for it in choices):
        return None
    if isinstance(index, Call) and index._function == "place":
        index = index._args[0]
    return Constraint("element", ((index, *choices), (result,)))
