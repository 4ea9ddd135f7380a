"""A model as plain files, for ONNX Runtime in any language."""

import json
import logging
from pathlib import Path

import numpy as np

from axiomscore.arguments import checked
from axiomscore.axioms.kinds import CLASS_KINDS
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import PathLike
from axiomscore.files.outputs import atomic_write, check_output
from axiomscore.ontology.similarity import similarities
from axiomscore.prediction.model import Model, as_model
from axiomscore.progress import track

log = logging.getLogger(__name__)

MAX_UNASKED_CLASSES = 5000
_CELLS_AT_ONCE = 8_000_000


@checked
def export(
    model: Model | PathLike,
    folder: PathLike,
    *,
    rows: range | None = None,
    columns: range | None = None,
) -> list[Path]:
    """Write the graphs, the manifest, the terms by id and the concept similarity matrix.

    With `rows` or `columns` of class ids, that block is written instead of the whole matrix.
    """
    model = as_model(model)
    size = len(model.signature.classes)
    block = [range(size) if span is None else span for span in (rows, columns)]
    if not all(0 <= span.start < span.stop <= size and span.step == 1 for span in block):
        raise AxiomScoreError(f"a block's rows and columns must lie within 0:{size}")
    files = {
        "manifest.json": json.dumps(model.manifest, indent=2).encode(),
        "classes.txt": "".join(f"{iri}\n" for iri in model.signature.classes.iris).encode(),
    }
    if set(model.kinds) - set(CLASS_KINDS):
        iris = model.signature.properties.iris
        files["properties.txt"] = "".join(f"{iri}\n" for iri in iris).encode()
    for name in model.manifest["graphs"]:
        if part := model.part(name):
            files[f"{name}.onnx"] = part.graph
    try:
        (folder := Path(folder)).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise AxiomScoreError(f"cannot make the folder: {error.strerror}", folder) from error
    written = [folder / name for name in files]
    for path in written:
        check_output(path)
    for path, content in zip(written, files.values(), strict=True):
        with atomic_write(path) as stream:
            stream.write(content)
    if rows is None and columns is None:
        if size > MAX_UNASKED_CLASSES:
            log.info("left out the %d² similarities; ask for blocks with --rows, --columns", size)
            return written
        name = "similarity"
    else:
        name = "_".join(["similarity", *(f"{span.start}-{span.stop}" for span in block)])
    _write_similarities(model, folder / f"{name}.npy", *block)
    return [*written, folder / f"{name}.npy"]


def _write_similarities(model: Model, path: Path, rows: range, columns: range) -> None:
    header = {"descr": "<f4", "fortran_order": False, "shape": (len(rows), len(columns))}
    step = max(1, _CELLS_AT_ONCE // len(columns))
    with atomic_write(path) as stream:
        np.lib.format.write_array_header_1_0(stream, header)
        for start in track(range(0, len(rows), step), "Similarities"):
            part = np.array(rows[start : start + step])
            block = similarities(model.ontology.hierarchy, part, np.array(columns))
            stream.write(block.astype("<f4").tobytes())
