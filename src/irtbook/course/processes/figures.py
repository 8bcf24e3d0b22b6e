"""How a kernel draws: in the site's style, as SVG."""

from typing import Any

from irtbook.plots.style import use_style


def set_up_figures(shell: Any | None) -> None:
    use_style()
    if shell:
        from matplotlib_inline.backend_inline import InlineBackend, set_matplotlib_formats

        # Set in the config too, since pyplot applies that again when it draws its first figure.
        backend: Any = InlineBackend.instance(parent=shell)
        backend.print_figure_kwargs, backend.figure_formats = {"bbox_inches": None}, {"svg"}
        set_matplotlib_formats("svg")
