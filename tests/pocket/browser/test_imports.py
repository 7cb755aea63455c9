"""A phone has its file libraries as pure Python, on a trimmed standard library."""

import json

from playwright.sync_api import expect

from tests.formats.test_sheets import workbook
from tests.support import histories


def upload(phone, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    phone.open("/data").page.locator("[name=file]").set_input_files(file)
    phone.press(phone.page.locator("form .solid"))


def test_a_workbook_and_a_backup_come_in(phone):
    upload(phone, "plays.xlsx", workbook().getvalue())
    phone.press(phone.page.locator("[name=confirm]"))
    expect(phone.page.locator("main")).to_contain_text("Games added: 4.")
    backup = json.dumps(histories.backup(3)).replace("Luis", "Begoña")
    upload(phone, "backup.json", backup.encode("cp1252"))
    expect(phone.page.locator("main")).to_contain_text("Games added: 3.")
    expect(phone.page.locator("main")).to_contain_text("Begoña")
