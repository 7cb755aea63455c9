"""What the pages' templates can call, beside the wording helpers of `words.environment`."""

import hashlib
from functools import cache
from urllib.parse import urlencode

from flask import g, request, session, url_for
from markupsafe import Markup

from assistant.web import links, move_forms
from assistant.web.assets import asset_url, icon_url
from assistant.words.environment import environment, macros


@cache
def _icon(name: str) -> Markup:
    markup = Markup('<svg class="i" aria-hidden="true"><use href="{}"/></svg>')
    return markup.format(icon_url(name))


def _typed(field: str, default: object = "") -> object:
    """What a refused form had in this field, so that nothing typed is lost."""
    if not g.get("notices") or field not in request.form:
        return "" if default is None else default
    return request.form.getlist(field)[-1]


def _ticked(field: str, value: object, default: bool = False) -> Markup:
    refused = g.get("notices") and field in request.form
    ticked = str(value) in request.form.getlist(field) if refused else default
    return Markup(" checked" if ticked else "")


def _refused(cell: str) -> bool:
    return any(notice.cell == cell for notice in g.get("notices", ()))


def _manifest_url() -> str:
    # It holds the group's link, so a browser that changes group must fetch it anew.
    return "/manifest.json?" + hashlib.sha256(session.get("group", "").encode()).hexdigest()[:6]


def _query(path: str, **args: object) -> str:
    given = {name: value for name, value in args.items() if value not in (None, "")}
    return f"{path}?{urlencode(given, safe='/')}" if given else path


@cache
def install() -> None:
    # Macros keep the globals that they were loaded with, perhaps earlier and for the terminal.
    macros.cache_clear()
    if environment.cache is not None:
        environment.cache.clear()
    environment.globals.update(
        icon=_icon,
        typed=_typed,
        ticked=_ticked,
        refused=_refused,
        manifest_url=_manifest_url,
        query=_query,
        asset_url=asset_url,
        url_for=url_for,
        act=move_forms.act,
        as_field=move_forms.as_field,
        for_other_phones=links.for_other_phones,
        is_local=links.is_local,
        qr_code=links.qr_code,
    )
    environment.globals.update(ui=macros("ui.html"))
