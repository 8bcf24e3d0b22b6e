"""`irtbook preview`: serve the site, and rebuild it on save."""

import contextlib
import errno
import threading
import webbrowser

import click

from irtbook.errors import IrtbookError


@click.command()
@click.option(
    "--port", default=8000, type=click.IntRange(0, 65535), show_default=True, help="0 picks one."
)
@click.option("--cores", default="all", show_default=True, help="As for snakemake.")
@click.option("--browser/--no-browser", default=True, help="Open the site in a browser.")
def preview(port: int, cores: str, browser: bool) -> None:
    """Serve the course to this machine only, rebuild it on save, and reload the page."""
    from irtbook.course.definition.config import require_course
    from irtbook.preview.rebuilding import Rebuilder
    from irtbook.preview.server import PreviewServer

    require_course()
    rebuilder = Rebuilder(cores)
    try:
        server = PreviewServer(port, rebuilder)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise IrtbookError(f"Port {port} is in use. Choose another with --port.") from None
    address = f"http://127.0.0.1:{server.server_port}/"
    click.echo(f"Previewing at {address} until you press Ctrl-C.")
    threading.Thread(target=server.serve_forever, daemon=True).start()
    if browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        rebuilder.run()
