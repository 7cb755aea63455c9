from pathlib import Path

import click

from scripts.pocket_build.site import build


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Write the pocket edition into FOLDER, to publish on any HTTPS host, under any path."""
    size = build(folder)
    click.echo(f"Wrote {folder}. A first visit downloads {size / 1e6:.1f} MB.")


main(prog_name="scripts/pocket")
