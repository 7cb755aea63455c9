"""Flask's Jinja environment: its language, and what the pages' templates can call."""

import hashlib

from flask import Flask, request, session, url_for

from assistant.services.group import looks
from assistant.web.hosts import Host
from assistant.web.http import assets, links
from assistant.web.learn.teach import has_teach
from assistant.web.table import move_forms
from assistant.web.table.evening import EveningView
from assistant.web.table.screens import spare_panel
from assistant.web.table.setup import SetupView
from assistant.words.environment import JINJA_OPTIONS, app_environment, equip
from assistant.words.language import LANGUAGES, best_language, language


def install(app: Flask, host: Host) -> None:
    app.jinja_options = JINJA_OPTIONS | {"bytecode_cache": host.compiled_templates}
    environment = equip(app.jinja_env)
    environment.globals.update(
        host=host,
        build=assets.build(),
        script_modules=assets.scripts(),
        icon=assets.icon,
        shapes=assets.shapes,
        manifest_url=_manifest_url,
        act=move_forms.act,
        as_field=move_forms.as_field,
        refused_move=move_forms.refused_move,
        spare_panel=spare_panel,
        look_choices={"colours": looks.COLOURS, "icons": looks.ICONS},
        evening=EveningView,
        setup_of=SetupView,
        has_teach=has_teach,
        for_other_phones=links.for_other_phones,
        is_local=links.is_local,
        qr_code=links.qr_code,
    )
    # A global, so that a game's templates need no import.
    environment.globals["ui"] = environment.get_template("ui.html").module

    @app.before_request
    def start_speaking() -> None:
        # A reply that reads the session is kept only until the cookie changes.
        chosen = None if assets.is_static_request() else session.get("language")
        asked = request.accept_languages.values()
        language.set(chosen if chosen in LANGUAGES else best_language(asked))
        app_environment.set(environment)

    @app.teardown_request
    def stop_speaking(_error: BaseException | None) -> None:
        app_environment.set(None)


def _manifest_url() -> str:
    # It holds the group's link, so a browser that changes group must fetch it anew.
    group = hashlib.sha256(session.get("group", "").encode()).hexdigest()[:6]
    return url_for("home.manifest", v=group + assets.build())
