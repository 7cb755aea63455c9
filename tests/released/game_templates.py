"""What docs/adding-a-game.md gives a game's templates, taken from a screen that the app draws."""

from unittest.mock import patch

from jinja2 import Template, nodes

from tests.released.python_names import members

MACROS = ("ui.html", "table/parts.html")
EXTENDED = (
    *(f"table/{name}.html" for name in ("layout", "setup", "play", "sheet", "result")),
    *(f"table/panels/{name}.html" for name in ("menu", "move", "player", "players")),
    "group/box.html",
    "history/stats.html",
)
# These two served a cache of drawn screens, and no game.
NOT_PROMISED = {"drawn_for_member", "guests_link"}


def drawn(host):
    """The Jinja environment and the `t` with which the app draws a table."""
    table = host.open_table("carnuta")
    with patch.object(Template, "render", autospec=True, side_effect=Template.render) as render:
        assert host.get(table).status == 200, "The table could not be drawn."
    for (template, *given), named in render.call_args_list:
        if "t" in (context := dict(*given, **named)):
            return template.environment, context["t"]
    raise AssertionError("No template was given `t`.")


def offered(host):
    environment, view = drawn(host)
    found = {
        f"t.{name}": taken
        for name, taken in members(type(view)).items()
        if name not in NOT_PROMISED
    }
    for name in MACROS:
        for macro in parsed(environment, name).find_all(nodes.Macro):
            found[f"{name} macro {macro.name}"] = parameters(macro)
    for name in EXTENDED:
        found |= {f"{name} block {block}": None for block in blocks(environment, name)}
    return found


def parsed(environment, name):
    return environment.parse(environment.loader.get_source(environment, name)[0])


def parameters(macro):
    """A macro takes a caller or further arguments if its body names them."""
    required = len(macro.args) - len(macro.defaults)
    listed = [each.name + "=" * (at >= required) for at, each in enumerate(macro.args)]
    used = {each.name for each in macro.find_all(nodes.Name)}
    listed += ["*varargs"] if "varargs" in used else ["*"] * ("caller" in used)
    listed += ["caller="] * ("caller" in used) + ["**kwargs"] * ("kwargs" in used)
    return ", ".join(listed)


def blocks(environment, name):
    """Its own, and those that it inherits."""
    tree = parsed(environment, name)
    yield from (block.name for block in tree.find_all(nodes.Block))
    for parent in tree.find_all(nodes.Extends):
        # A template may choose between two parents.
        for each in (parent.template, *parent.template.iter_child_nodes()):
            if isinstance(each, nodes.Const):
                yield from blocks(environment, each.value)
