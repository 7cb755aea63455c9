"""The app factory."""

from flask import Flask, request
from flask_wtf import CSRFProtect

from assistant.formats.carried import MAX_UNPACKED
from assistant.formats.files import MAX_FILE
from assistant.formats.kinds import MAX_PAST
from assistant.resources import STATIC, TEMPLATES
from assistant.store.folder import secret_key
from assistant.web.carrying import boxes, own_cards, result, scan
from assistant.web.group import box, erasing, group, home, players
from assistant.web.history import games, logbook, standings, versions
from assistant.web.hosts import Host, ServerHost
from assistant.web.http import assets, errors, long_work, protection, templating, upkeep
from assistant.web.http.polls import UnchangedPolls
from assistant.web.http.sessions import ClocklessSessions
from assistant.web.learn import rules, teach
from assistant.web.settings import Settings
from assistant.web.table import new_game, routes, sharing
from assistant.web.transfer import files
from assistant.words.language import best_locale, regional

MAX_FORM = 64_000


def create_app(settings: Settings, host: Host | None = None) -> Flask:
    """`host` is what the app runs on: a server, unless it is given."""
    host = host or ServerHost()
    app = Flask(
        __name__,
        template_folder=TEMPLATES,
        static_folder=STATIC,
        static_url_path=assets.url_prefix(),
    )
    library = host.open_library(settings.data)
    app.extensions.update(settings=settings, host=host, library=library)
    app.session_interface = ClocklessSessions()
    app.config.update(
        SECRET_KEY=secret_key(settings.data),
        SESSION_COOKIE_NAME="sobremesa",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.secure,
        SESSION_REFRESH_EACH_REQUEST=False,
        # A form must still work after a phone has been locked for hours.
        WTF_CSRF_TIME_LIMIT=None,
        WTF_I18N_ENABLED=False,
        MAX_FORM_MEMORY_SIZE=MAX_FORM * 8,
    )
    templating.install(app, host)
    app.before_request(_limit_body)
    app.before_request(_note_region)
    # Before the token is looked for, which reads the whole of an upload.
    upkeep.install(app)
    CSRFProtect(app)
    for part in (protection, errors, assets, long_work):
        part.install(app)
    playing = (home, new_game, routes, sharing, rules, teach, box)
    keeping = (games, standings, logbook, versions, group, players, files, erasing)
    for area in (*playing, *keeping, scan, boxes, own_cards, result):
        app.register_blueprint(area.blueprint)
    app.wsgi_app = UnchangedPolls(app.wsgi_app, library)  # type: ignore[method-assign, assignment]
    host.extend(app)
    return app


def _limit_body() -> None:
    request.max_content_length = MAX_FORM + MAX_FILE * (request.endpoint == "transfer.take_in")
    if request.blueprint in ("scan", "own_cards", "result"):
        request.max_content_length = MAX_FORM + MAX_UNPACKED
    # A file goes to disk, but fields stay in memory. Only a preview has many, and it is smaller.
    if (request.content_length or 0) > 1.5 * MAX_PAST:
        request.max_form_parts = 40


def _note_region() -> None:
    regional.set(best_locale(request.accept_languages.values()))
