"""Which instances a reasoner might place under a defined class."""

from collections import defaultdict

import numpy as np

from axiomscore.arrays import Ids, Sparse, row
from axiomscore.reasoning.theory import Theory, by_role


class Definitions:
    """Only the named classes and existential restrictions of a definition narrow the choice."""

    def __init__(self, theory: Theory, instances: Sparse) -> None:
        self._theory, self._holders = theory, instances.T.tocsr()
        self._existentials = np.array(theory.existentials, dtype=np.int64).reshape(-1, 3)
        self._roles = {role: theory.roles_above(role) for role in by_role(theory.existentials)}
        self._definitions: dict[int, list[int]] = defaultdict(list)
        for defined, definition in theory.definitions:
            self._definitions[defined].append(definition)
        self._found: dict[int, frozenset[int]] = {}

    def fitting(self, term: int) -> frozenset[int]:
        if term not in self._found:
            fits = (self._fit(definition).tolist() for definition in self._definitions[term])
            self._found[term] = frozenset().union(*fits)
        return self._found[term]

    def _fit(self, definition: int) -> Ids:
        theory, node = self._theory, self._theory.hierarchy.node
        fit = row(self._holders, 0)
        for parent in theory.parents[definition]:
            fit = np.intersect1d(fit, row(self._holders, node[parent]), assume_unique=True)
        owners, roles, fillers = self._existentials.T
        for _, role, filler in self._existentials[owners == definition].tolist():
            alike = np.isin(roles, [each for each, above in self._roles.items() if role in above])
            if filler < theory.first_role:
                alike &= np.isin(
                    node[fillers], row(theory.hierarchy.node_descendants, node[filler])
                )
            fit = np.intersect1d(fit, self._holders[node[owners[alike]]].indices)
        return fit
