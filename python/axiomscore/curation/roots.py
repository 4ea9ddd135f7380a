"""Classes without a parent, which may be meant as roots or may have been left without one."""

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask, row
from axiomscore.axioms.kinds import Kind
from axiomscore.prediction.confidence import Clues, log_odds
from axiomscore.prediction.schema.matrices import lengths
from axiomscore.prediction.schema.schema import Schema


def lost(schema: Schema) -> Mask:
    """Per node. One that names owl:Thing as its parent is not, nor is any in a flat list."""
    placed = np.isin(np.arange(schema.size), schema.node[schema.kb.axioms(Kind.SUBCLASS)[:, 0]])
    return schema.live & ~placed & bool(len(schema.edges))


def placement_clues(schema: Schema, nodes: Ids, chances: Floats) -> Clues:
    roots = schema.live[row(schema.children, 0)].sum()
    return {
        "text": log_odds(chances),
        "top of a branch": np.log10(lengths(schema.kb.hierarchy.node_descendants)[nodes]),
        "other roots": np.sqrt((roots - 1) / schema.live.sum()),
    }
