"""Runs the example notebook, or those named, from top to bottom. The first cell that fails stops it.

They run in a scratch folder, so nothing in the repository changes.
"""

import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

EXAMPLE = Path(__file__).resolve().parents[1] / "examples" / "decision.ipynb"
CELL_TIMEOUT_S = 300


def run(path):
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(notebook, timeout=CELL_TIMEOUT_S, resources={"metadata": {"path": folder}})
        client.km = client.create_kernel_manager()
        # With no kernel folders to search, the kernel is this Python and not one that the user has registered.
        client.km.kernel_spec_manager.kernel_dirs = []
        if sys.platform != "win32":  # no port need be opened
            client.km.transport, client.km.ip = "ipc", str(Path(folder) / "kernel")
        client.execute(cleanup_kc=True)
    return notebook


def main():
    for path in map(Path, sys.argv[1:] or [EXAMPLE]):
        try:
            cells = run(path).cells
        except CellExecutionError as error:
            sys.exit(f"{path.name} failed:\n{error}")
        print(f"{path.name}: ran {sum(cell.cell_type == 'code' for cell in cells)} cells")


if __name__ == "__main__":
    main()
