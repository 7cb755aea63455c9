"""The place at which released games import `t`'s class. It lives in `table/view.py`."""

from assistant.web.table.place import Place
from assistant.web.table.view import PanelClosed, TableView

__all__ = ["PanelClosed", "Place", "TableView"]
