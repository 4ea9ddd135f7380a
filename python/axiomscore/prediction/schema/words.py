"""The words of a name, and which words contradict each other."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from axiomscore.arrays import Sparse, incidence

_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])")
# "With or without" negates nothing.
_NEGATION = re.compile(r"\b(?:non|not|no|(?<!with or )without(?! or ))[\W_]+(?:(?:an?|the) )?")
_SIGNS = {"+": " positive ", "-": " negative ", "'": " prime ", "<": " less ", ">": " greater "}
_SIGN = re.compile(
    r"(?<=\w)\+|(?<=\w)(?<!non)-(?!\w| and| or)|(?<=[\d'])'|(?<=[^\Ws])'(?!\w)"
    r"|(?<=\()[+-](?=\))|[<>]"
)
_WORD = re.compile(r"[^\W_]+")
_PLURAL = re.compile(r"(?<=\w\w[^\W\dsui])s\b")

_NEGATING_PREFIXES = ("non", "un", "in", "im", "ir", "a", "an", "anti", "dis")
# Whole words or prefixes: "hyper" and "hypo" make "hypertension" and "hypotension" opposites.
_OPPOSITES = [
    pair.split("/")
    for pair in (
        "hyper/hypo", "micro/macro", "intra/extra", "endo/exo", "pre/post", "homo/hetero",
        "uni/bi", "uni/multi", "mono/poly", "positive/negative", "male/female", "left/right",
        "upper/lower", "high/low", "large/small", "major/minor", "inner/outer", "input/output",
        "internal/external", "anterior/posterior", "superior/inferior", "dorsal/ventral",
        "proximal/distal", "benign/malignant", "acute/chronic", "dominant/recessive",
        "increased/decreased", "early/late", "public/private", "hot/cold", "on/off", "man/woman",
    )
]  # fmt: skip

_PRIVATIVE = re.compile(
    r"(?i)\b(?:pre|pro|semi|sub|para|ex)-|\b(?:pseudo|quasi|semi|precursor|progenitor|partial|former"
    r"|future|false|fake|artificial|potential|putative|candidate|imitation|susceptib)|-like\b"
)


@lru_cache(maxsize=1 << 16)
def is_hedged(name: str) -> bool:
    """A pseudo-X, an X precursor or an X-like thing is seldom an X."""
    return bool(_PRIVATIVE.search(spaced(name)))


def words(text: str) -> list[str]:
    """Lower-case singular words. A negation fuses with the next word, so that it never matches."""
    text = _SIGN.sub(lambda sign: _SIGNS[sign[0]], spaced(text).casefold())
    return _WORD.findall(_PLURAL.sub("", _NEGATION.sub("non", text)))


def spaced(name: str) -> str:
    name = unicodedata.normalize("NFC", name)  # macOS parts a letter from its accent
    parts = name.split()
    return (" ".join(parts) if parts[1:] else _CAMEL.sub(" ", name)).replace("_", " ")


def opposites(ids: Mapping[str, int]) -> Sparse:
    """Word × word, symmetric: one negates the other, or is its opposite."""
    pairs = []
    for word, index in ids.items():
        # Short words meet by accident: "an" + "gel".
        prefixes = _NEGATING_PREFIXES if len(word) > 4 else ("non",)
        others = [prefix + word for prefix in prefixes]
        others += [b + word.removeprefix(a) for a, b in _OPPOSITES if word.startswith(a)]
        pairs += [(index, ids[other]) for other in others if other in ids]
    one, other = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
    return incidence(np.append(one, other), np.append(other, one), (len(ids),) * 2)
