"""Where the templates, the static files and the data are."""

from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries both folders inside the package; a checkout has them beside it.
_INSTALLED = (_PACKAGE / "templates").is_dir()
_ROOT = _PACKAGE if _INSTALLED else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"


def default_data_folder() -> Path:
    if _INSTALLED:
        return platformdirs.user_data_path("sobremesa", appauthor=False)
    return _ROOT / "instance"
