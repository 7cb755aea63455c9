"""The `sobremesa` command."""

import click

from assistant.cli.export import export
from assistant.cli.files import import_file, replay
from assistant.cli.serve import serve
from assistant.cli.terminal import set_up_terminal


@click.group(commands=[serve, replay, import_file, export])
@click.version_option(package_name="sobremesa")
def main() -> None:
    """A phone companion for Carnuta and Gatitos Glotones."""
    set_up_terminal()
