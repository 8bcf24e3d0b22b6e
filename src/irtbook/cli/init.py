"""`irtbook init`: start a course."""

import shlex
from pathlib import Path

import click


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Make a working course in FOLDER. No file is overwritten."""
    from irtbook.cli.new_course import create_course

    written, kept = create_course(folder)
    for verb, names in (("Wrote", written), ("Kept", kept)):
        for name in names:
            click.echo(f"{verb:5} {folder / name}")
    move = "" if folder.resolve() == Path.cwd() else f"cd {shlex.quote(str(folder))} && "
    click.echo(f"\nBuild it with: {move}snakemake --cores 2")
