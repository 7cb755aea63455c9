"""Parameters as a line of text, such as `a, b=, *, c=`, where `=` marks one with a default."""

import ast
import inspect
from inspect import Parameter, Signature


def written(function):
    parameters = [
        Parameter(each.name, each.kind, default=each.empty if each.default is each.empty else ...)
        for each in inspect.signature(function).parameters.values()
    ]
    return str(Signature(parameters)).replace("=Ellipsis", "=")[1:-1]


def read(text):
    """The parameters by position, whether each name is required, and the * and ** that it takes."""
    given = ast.parse(f"def _({text.replace('=', '=...')}): ...").body[0].args
    ordered = [each.arg for each in given.posonlyargs + given.args]
    required = {name: at < len(ordered) - len(given.defaults) for at, name in enumerate(ordered)}
    for each, default in zip(given.kwonlyargs, given.kw_defaults, strict=True):
        required[each.arg] = default is None
    return ordered, required, {rest for rest in ("vararg", "kwarg") if getattr(given, rest)}


def accepts(new, old):
    """Whether every call that suited `old` suits `new`. None is something that is not called."""
    if old is None or new is None:
        return old is None
    (was_ordered, was_required, was_rest), (ordered, required, rest) = read(old), read(new)
    return (
        ordered[: len(was_ordered)] == was_ordered
        and was_required.keys() <= required.keys()
        and all(was_required.get(name) for name in required if required[name])
        and was_rest <= rest
    )
