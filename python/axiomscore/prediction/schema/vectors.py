"""Sentence vectors: static ones that install with the package, or a transformer's."""

from collections.abc import Sequence
from functools import cache
from hashlib import blake2s
from importlib import import_module
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from axiomscore.arrays import Floats, incidence
from axiomscore.errors import AxiomScoreError
from axiomscore.parallel import threads
from axiomscore.progress import track

_TOKENS = 96
_BATCH = 32
_GRAPHS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")


def static_vectors(texts: Sequence[str]) -> Floats:
    """The mean of WordLlama's vectors for the tokens of each text."""
    tokenizer, table = _static()
    encoded = tokenizer.encode_batch_fast(
        [text.lower() for text in texts], add_special_tokens=False
    )
    tokens = [each.ids[:_TOKENS] for each in encoded]
    rows = np.repeat(np.arange(len(tokens)), [len(each) for each in tokens])
    used, columns = np.unique([token for each in tokens for token in each], return_inverse=True)
    counts = incidence(rows, columns, (len(tokens), len(used)))
    return normalised(counts.astype(np.float32) @ table[used.astype(int)].astype(np.float32))


class TextModel:
    """A transformer in a folder or on Hugging Face. It remembers each text's vector."""

    def __init__(self, name: str, may_download: bool) -> None:
        self.name, self._may_download = name, may_download
        self.known: dict[int, Floats] = {}
        """By a digest of the text."""

    def vectors(self, texts: Sequence[str]) -> Floats:
        digests = (blake2s(text.encode(errors="replace"), digest_size=7).digest() for text in texts)
        keys = [int.from_bytes(digest) for digest in digests]
        if new := {key: x for key, x in zip(keys, texts, strict=True) if key not in self.known}:
            found = _encoded(self.name, self._may_download, list(new.values()))
            self.known.update(zip(new, found.astype(np.float16), strict=True))
        return np.array([self.known[key] for key in keys], dtype=np.float32)


def _encoded(name: str, may_download: bool, texts: Sequence[str]) -> Floats:
    """The mean of the last layer."""
    tokenizer, session = _transformer(name, may_download)
    order, parts = np.argsort([len(text) for text in texts], kind="stable"), []
    for start in track(range(0, len(texts), _BATCH), "Reading the texts"):
        encoded = tokenizer.encode_batch([texts[at] for at in order[start : start + _BATCH]])
        mask = np.array([each.attention_mask for each in encoded], dtype=np.int64)
        ids = np.array([each.ids for each in encoded], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        try:
            [hidden, *_] = session.run(None, {x.name: given[x.name] for x in session.get_inputs()})
            parts.append(np.einsum("btd,bt->bd", hidden, mask.astype(np.float32)))
        except Exception as error:  # ONNX Runtime's errors have no narrower base
            raise AxiomScoreError(f"it is no model for sentence vectors: {error}", name) from error
    return normalised(np.concatenate(parts))[np.argsort(order)]


def normalised(vectors: Floats) -> Floats:
    unit: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + np.float32(1e-9))
    return unit


@cache
def _static() -> tuple[Any, Floats]:
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    # The package carries its vectors, and is not imported: its own loader would go online.
    home = Path(getattr(find_spec("wordllama"), "origin", "")).parent
    [table] = load_file(home / "weights/l2_supercat_256.safetensors").values()
    return Tokenizer.from_file(str(home / "tokenizers/l2_supercat_tokenizer_config.json")), table


@cache
def _transformer(name: str, may_download: bool) -> tuple[Any, Any]:
    from tokenizers import Tokenizer

    import axiomscore.prediction.runtime  # noqa: F401 (turns off telemetry)

    onnxruntime = import_module("onnxruntime")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads()
    words, graph = (_file(name, x, may_download) for x in (["tokenizer.json"], _GRAPHS))
    try:
        tokenizer = Tokenizer.from_file(words)
        session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    except Exception as error:  # neither library has a narrower base
        raise AxiomScoreError(f"cannot load the text model: {error}", name) from error
    tokenizer.enable_truncation(_TOKENS)
    tokenizer.enable_padding()
    return tokenizer, session


def _file(model: str, names: Sequence[str], may_download: bool) -> str:
    """The first of these that the model has. The network is asked only if the cache lacks all."""
    from huggingface_hub import hf_hub_download

    cause = f"it has no {names[-1]}"
    if Path(model).is_dir():
        found = [str(path) for name in names if (path := Path(model, name)).is_file()]
        if found:
            return found[0]
    else:
        for offline, name in product((True, False)[: 1 + may_download], names):
            try:
                return hf_hub_download(model, name, local_files_only=offline)
            except Exception as error:  # the hub's errors depend on its HTTP client
                cause = f"it is no folder, and cannot be downloaded: {error}".partition("\n")[0]
        cause = cause if may_download else "it is not on this machine; name it with --text-model"
    raise AxiomScoreError(f"cannot load the text model: {cause}", model)
