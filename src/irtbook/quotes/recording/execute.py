"""Running a notebook's code with papermill, in a kernel that nothing on the machine can alter."""

import os
import re
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from irtbook.errors import PageError
from irtbook.files import write_text
from irtbook.quotes.notebooks.notebook import Code, Notebook

KERNEL = {"name": "python3", "language": "python", "display_name": "Python 3"}
PLAIN_KERNEL = (sys.executable, "-m", "ipykernel_launcher", "-f")

_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def run_cells(
    notebook: Notebook,
    parameters: Mapping[str, Any],
    folder: Path,
    timeout: int,
    launcher: Sequence[str] = PLAIN_KERNEL,
) -> NotebookNode:
    """In `folder`, `timeout` seconds a cell. `launcher` starts a kernel on a connection file."""
    cells = [
        new_code_cell(cell.source, id=f"cell-{index}", metadata={"tags": list(cell.tags)})
        for index, cell in enumerate(notebook.code)
    ]
    code_only = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return _run(notebook, code_only, parameters, folder, timeout, launcher) if cells else code_only


def save_run(executed: NotebookNode, notebook: Notebook, computation: str, output: Path) -> None:
    """`computation` stands for all that the run was asked, whatever the machine."""
    origin = {"code": notebook.code_digest, "computation": computation}
    executed.metadata = {"kernelspec": KERNEL, "irtbook": origin}
    for index, cell in enumerate(executed.cells):
        cell.id, cell.metadata = f"cell-{index}", {"tags": cell.metadata.tags}
    write_text(output, nbformat.writes(executed))


def _run(
    notebook: Notebook,
    code_only: NotebookNode,
    parameters: Mapping[str, Any],
    folder: Path,
    timeout: int,
    launcher: Sequence[str],
) -> NotebookNode:
    import papermill
    from nbclient.exceptions import CellTimeoutError, DeadKernelError

    by_id = {cell.id: code for cell, code in zip(code_only.cells, notebook.code, strict=True)}
    started = [notebook.code[0]]

    def stop_at_error(cell: NotebookNode, **_: Any) -> None:
        """Papermill takes `sys.exit()` for the notebook's end, and `%run` shows and goes on."""
        for output in cell.outputs:
            if output.output_type == "error":
                raise PageError(_explained(output, started[-1], cell.execution_count))

    with tempfile.TemporaryDirectory() as scratch:
        manager = _kernel_manager(launcher, scratch)
        os.environ.update(
            IPYTHONDIR=scratch, MATPLOTLIBRC=os.devnull, PYTHONHASHSEED="0", SOURCE_DATE_EPOCH="0"
        )
        os.environ.pop("MPLBACKEND", None)
        os.environ.pop("PYTHONSTARTUP", None)
        try:
            return papermill.execute_notebook(
                code_only,
                None,
                dict(parameters),
                cwd=folder,
                km=manager,
                progress_bar=False,
                on_cell_start=lambda cell, **_: started.append(by_id.get(cell.id, started[-1])),
                on_cell_executed=stop_at_error,
                execution_timeout=timeout,
                iopub_timeout=timeout,  # a large output comes in well after its cell has ended
                stderr_file=sys.stdout,
            )
        except papermill.PapermillExecutionError as error:  # one that left no traceback
            raise PageError(f"{started[-1].place}: {error.ename}: {error.evalue}") from None
        except DeadKernelError:
            raise PageError(
                f"{started[-1].place}: the kernel died in this cell. "
                "It may have run out of memory; try the cell in JupyterLab."
            ) from None
        except CellTimeoutError:
            raise PageError(
                f"{started[-1].place}: this cell ran for over {timeout} seconds. Move long work "
                "into a function under `steps` in the config, or raise cell_timeout there."
            ) from None
        finally:
            if manager.has_kernel:
                from jupyter_core.utils import run_sync

                with suppress(ProcessLookupError):
                    run_sync(manager.shutdown_kernel)(now=True)


def _kernel_manager(launcher: Sequence[str], scratch: str) -> Any:
    """No kernelspec or start-up file of the user's is read, and no TCP port can collide."""
    from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager

    class OnlyOurs(KernelSpecManager):
        def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
            return KernelSpec(argv=[*launcher, "{connection_file}"], **KERNEL)

    return AsyncKernelManager(
        kernel_spec_manager=OnlyOurs(kernel_dirs=[]),
        transport="ipc",
        connection_file=f"{scratch}/kernel.json",
    )


def _explained(error: NotebookNode, code: Code, count: int | None) -> str:
    trace = _COLOUR.sub("", "\n".join(error.traceback))
    print(trace)
    place = code.place.down(_failing_line(code.source, trace, count))
    if error.ename == "SystemExit":
        return f"{place}: this stops the page before its end. Take the exit out, or raise an error."
    return f"{place}: {error.ename}: {error.evalue}"


def _failing_line(source: str, trace: str, count: int | None) -> int:
    """From 0. IPython counts from the first line that is not blank, and shows none for `%run`."""
    blank = source.removesuffix(source.lstrip()).count("\n")
    if found := re.search(rf"Cell In\[{count}\], line (\d+)", trace):
        return blank + int(found[1]) - 1
    runs = re.finditer(r"%run\b.*?([\w.-]+\.py)", source)
    return next((source.count("\n", 0, run.start()) for run in runs if run[1] in trace), blank)
