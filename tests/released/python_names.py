"""The names that a program may import, as `module:name` and `module:Class.member`."""

import ast
import inspect
import pkgutil
import textwrap
from enum import Enum
from importlib import import_module

import assistant
from tests.released.signatures import written

# Of these packages, only what the released tests, scripts and docs use is promised.
INTERNAL = ("web", "words", "cli", "__main__")
USED = [
    "assistant.cli:main",
    "assistant.cli.serve:WAITRESS",
    "assistant.web.app:create_app",
    "assistant.web.links:lan_addresses",
    "assistant.web.links:qr_code",
    "assistant.web.protection:PER_MINUTE",
    "assistant.web.settings:Settings",
    "assistant.words.environment:words_of",
    "assistant.words.language:best_language",
    "assistant.words.language:language",
    "assistant.words.voice:explain_file",
]


def public_names():
    yield from USED
    for found in pkgutil.walk_packages(assistant.__path__, "assistant."):
        if found.name.split(".")[1] not in INTERNAL:
            yield from (f"{found.name}:{name}" for name in defined(import_module(found.name)))


def defined(module):
    """What a module defines or lists in `__all__`, but not what it merely imports."""
    names = set(getattr(module, "__all__", ()))
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            names |= {each.id for each in stored(node, ast.Name)} & vars(module).keys()
    return [name for name in names if not name.startswith("_")]


def stored(tree, kind):
    return [n for n in ast.walk(tree) if isinstance(n, kind) and isinstance(n.ctx, ast.Store)]


def described(names):
    """The parameters of each of these that exists, and of the members of those that are classes."""
    found = {}
    for name in names:
        try:
            thing = pkgutil.resolve_name(name)
        except (ImportError, AttributeError):
            continue
        found[name] = parameters(thing)
        if inspect.isclass(thing):
            found |= {f"{name}.{member}": taken for member, taken in members(thing).items()}
    return found


def our_bases(kind):
    return [base for base in kind.__mro__ if base.__module__.startswith("assistant.")]


def parameters(thing):
    if inspect.isclass(thing):
        built_here = any({"__init__", "__new__"} & vars(base).keys() for base in our_bases(thing))
        is_built = built_here and not issubclass(thing, Enum) and not is_protocol(thing)
        return written(thing) if is_built else None
    is_function = callable(thing) and inspect.isroutine(inspect.unwrap(thing))
    return written(thing) if is_function else None


def is_protocol(kind):
    return any(base.__name__ == "Protocol" for base in kind.__bases__)


def members(kind):
    """Methods, properties, fields, and what a method assigns to `self`."""
    names = set()
    for base in our_bases(kind):
        names |= {*vars(base), *inspect.get_annotations(base)}
        source = ast.parse(textwrap.dedent(inspect.getsource(base)))
        assigned = stored(source, ast.Attribute)
        names |= {each.attr for each in assigned if ast.unparse(each.value) == "self"}
    return {
        name: parameters(getattr(kind, name, None)) for name in names if not name.startswith("_")
    }
