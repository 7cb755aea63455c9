"""The app factory."""

from datetime import timedelta

from flask import Flask, request
from flask_wtf import CSRFProtect

from assistant.formats.files import MAX_FILE
from assistant.services.library import Library
from assistant.store.folder import secret_key
from assistant.web import errors, pages, protection, template_globals, visitor
from assistant.web.settings import Settings
from assistant.web.shared_screens import SharedScreens
from assistant.web.shortcuts import Shortcuts
from assistant.web.signatures import Signatures
from assistant.web.views import box, group, history, home, rules, sharing, table, transfer

MAX_FORM = 64_000


def _limit_body() -> None:
    request.max_content_length = MAX_FORM + MAX_FILE * (request.endpoint == "transfer.take_in")


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=None)
    library = Library(settings.data)
    app.extensions.update(settings=settings, library=library, screens=SharedScreens())
    app.session_interface = app.extensions["signatures"] = Signatures()
    app.config.update(
        SECRET_KEY=secret_key(settings.data),
        SESSION_COOKIE_NAME="sobremesa",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.secure,
        # Browsers keep a cookie for 400 days at most. Opening a table renews it.
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        SESSION_REFRESH_EACH_REQUEST=False,
        # A form must still work after a phone has been locked for hours.
        WTF_CSRF_TIME_LIMIT=None,
        WTF_I18N_ENABLED=False,
        MAX_FORM_MEMORY_SIZE=MAX_FORM * 8,
    )
    app.before_request(visitor.choose_language)
    app.before_request(_limit_body)
    CSRFProtect(app)
    protection.install(app)
    errors.install(app)
    template_globals.install()
    app.after_request(pages.compress)
    for area in (home, table, sharing, rules, box, history, group, transfer):
        app.register_blueprint(area.blueprint)
    app.wsgi_app = Shortcuts(app.wsgi_app, library)  # type: ignore[method-assign, assignment]
    return app
