"""The chance that a curator accepts an axiom: a logistic function of the clues for and against.

`scripts/refit.py` fits the weights, and docs/benchmarks/suggestions.md says on what.
"""

import json
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, TypeAlias

import numpy as np
from scipy.special import expit

from axiomscore.arrays import Floats

Clues: TypeAlias = Mapping[str, Any]
"""By name: a number, or one for each candidate."""

WORTH_ASKING = 1 / 3
"""From here on a row is shown, as a question."""
POSSIBLE = 0.005
"""From here on it is shown for a class that was asked about, or that has no parent."""
DRIFT = 0.2
"""How far an edit elsewhere in the ontology may move a confidence."""

WEIGHTS: dict[str, dict[str, float]] = json.loads(
    files(__package__).joinpath("weights.json").read_text("utf-8")
)
"""By family of axioms, then by clue."""


def confidence(family: str, clues: Clues) -> Floats:
    weights = WEIGHTS[family]
    found: Floats = expit(weights["any"] + sum(weights.get(x, 0) * 1.0 * clues[x] for x in clues))
    return found


def log_odds(chances: Floats) -> Floats:
    bounded = np.clip(np.asarray(chances, dtype=float), 1e-5, 0.999)
    odds: Floats = np.log(bounded / (1 - bounded))
    return odds
