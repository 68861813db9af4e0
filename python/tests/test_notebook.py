import importlib.util
import shutil
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def test_the_notebook_fits_t2(need, tmp_path):
    """Without PyPulseq, the cell that needs it is left out, and the notebook reads the file that this cell wrote."""
    nbclient, nbformat = need("nbclient"), need("nbformat")
    need("matplotlib")
    shutil.copy(EXAMPLES / "echoes.seq", tmp_path)
    notebook = nbformat.read(EXAMPLES / "T2Fit.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("assert inside.sum() > 400 and error < 0.02"))
    left_out = "" if importlib.util.find_spec("pypulseq") else "pypulseq"
    nbclient.NotebookClient(notebook, timeout=300, skip_cells_with_tag=left_out).execute()
    assert any("image/png" in output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", []))
