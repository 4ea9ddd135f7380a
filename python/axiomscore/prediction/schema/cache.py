"""Ranked parents in a folder, so that a later run on the same schema need not learn again."""

import hashlib
import json
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from axiomscore import __version__
from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.kinds import Kind
from axiomscore.files.outputs import atomic_write
from axiomscore.prediction.confidence import WEIGHTS
from axiomscore.prediction.schema.schema import Schema

Arrays = tuple[Ids | Floats, ...]


def key_of(schema: Schema, *asked: Ids | Floats) -> str:
    """A digest of all that a ranking rests on."""
    model, decided = schema.text_model and schema.text_model.name, schema.decided
    texts = [__version__, WEIGHTS, model, schema.kb.fingerprint, schema.lexicon.entries]
    digest = hashlib.sha256(json.dumps(texts).encode())
    stated = (each.nonzero() for each in schema.restrictions)
    for each in (schema.live, decided.rejected(Kind.SUBCLASS), decided.branches(), *stated, *asked):
        digest.update(repr(np.shape(each)).encode() + np.asarray(each).tobytes())
    return digest.hexdigest()[:32]


def cached(path: Path, work: Callable[[], Iterable[Ids | Floats]]) -> Arrays:
    """A file that is missing or damaged is written again."""
    with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile), np.load(path) as kept:
        return tuple(kept.values())
    path.parent.mkdir(parents=True, exist_ok=True)
    arrays = tuple(work())
    with atomic_write(path) as stream:
        np.savez(stream, *arrays)
    return arrays
