"""The axioms between named terms that an ontology states, or that its expressions imply."""

from collections import defaultdict
from itertools import combinations, permutations, product

from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.namespaces import OWL, RDFS
from axiomscore.axioms.terms import NOTHING, THING
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.statements import Statements, is_blank

MAX_IMPLIED_PAIRS = 5_000_000
_CONSTRUCTORS = ("intersectionOf", "unionOf", "complementOf", "oneOf", "onProperty")


class NamedAxioms:
    """The operands' IRIs by type. The caller drops those that are not of the right sort."""

    def __init__(self, graph: Statements) -> None:
        self.found: dict[Kind, list[tuple[str, ...]]] = {
            kind: [] if kind.sorts[-1] is Sort.CLASS else graph.stating(kind) for kind in Kind
        }
        self.defined: set[str] = set()
        self._graph = graph
        self._budget = MAX_IMPLIED_PAIRS
        self._conjuncts: dict[str, list[str]] = defaultdict(list)
        self._disjuncts: dict[str, list[str]] = defaultdict(list)
        for node, operands in graph.lists(OWL + "intersectionOf"):
            self._conjuncts[node] += operands
        for node, operands in graph.lists(OWL + "unionOf"):
            self._disjuncts[node] += operands
        self._read_classes()
        self._read_properties()

    def above(self, node: str) -> list[str]:
        """What a class expression is plainly under: itself, or its conjuncts."""
        return _flatten(node, self._conjuncts)

    def _below(self, node: str) -> list[str]:
        return _flatten(node, self._disjuncts)

    def _read_classes(self) -> None:
        graph = self._graph
        for left, right in graph.pairs(RDFS + "subClassOf"):
            self._subsume(left, right)
        for left, right in graph.pairs(OWL + "equivalentClass"):
            if is_blank(left) or is_blank(right) or NOTHING in (left, right):
                self._subsume(left, right)
                self._subsume(right, left)
            else:
                self.found[Kind.EQUIVALENT].append((left, right))
        for group in [
            *graph.pairs(OWL + "disjointWith"),
            *graph.groups(OWL + "AllDisjointClasses"),
        ]:
            self._separate(*group)
        for whole, parts in graph.lists(OWL + "disjointUnionOf"):
            self.defined.add(whole)
            for part in parts:
                self._subsume(part, whole)
            self._separate(*parts)

        # OWL 1 puts a constructor straight on the class that it defines.
        for constructor in _CONSTRUCTORS:
            self.defined.update(n for n, _ in graph.pairs(OWL + constructor) if not is_blank(n))
        for name in list(self.defined):
            for conjunct in self._conjuncts.get(name, ()):
                self._subsume(name, conjunct)
            for disjunct in self._disjuncts.get(name, ()):
                self._subsume(disjunct, name)
            if opposite := graph.objects(OWL + "complementOf").get(name):
                self._separate(name, opposite)

    def _subsume(self, left: str, right: str) -> None:
        complements = self._graph.objects(OWL + "complementOf")
        children, parents = self._below(left), self.above(right)
        self._spend(len(children) * len(parents) - 1)
        for child, parent in product(children, parents):
            if parent == NOTHING:
                halves = self.above(child)
                if len(halves) <= 2:
                    self._separate(halves[0], halves[1] if len(halves) == 2 else THING)
            elif is_blank(parent):
                if parent in complements:
                    self._separate(child, complements[parent])
            elif is_blank(child):
                self.defined.add(parent)
            else:
                self.found[Kind.SUBCLASS].append((child, parent))
        if is_blank(left) and not is_blank(right):
            self.defined.add(right)

    def _separate(self, *operands: str, kind: Kind = Kind.DISJOINT) -> None:
        sides = [self._below(operand) for operand in operands]
        self._spend((sum(map(len, sides)) ** 2 - sum(len(side) ** 2 for side in sides)) // 2 - 1)
        for left, right in combinations(sides, 2):
            self.found[kind] += product(left, right)

    def _spend(self, pairs: int) -> None:
        self._budget -= pairs
        if self._budget < 0:
            cause = f"its axioms imply over {MAX_IMPLIED_PAIRS:,} more pairs of classes"
            raise AxiomScoreError(f"{cause}, which is the limit")

    def _read_properties(self) -> None:
        graph = self._graph
        for group in graph.groups(OWL + "AllDisjointProperties"):
            for kind in (Kind.DISJOINT_PROPERTIES, Kind.DISJOINT_DATA_PROPERTIES):
                self._separate(*group, kind=kind)
        for name, filler in graph.pairs(Kind.DATA_DOMAIN.rdf):
            self.found[Kind.DATA_DOMAIN] += ((name, named) for named in self.above(filler))
        inverses = graph.objects(OWL + "inverseOf")
        for kind, opposite in permutations((Kind.DOMAIN, Kind.RANGE)):
            for name, filler in graph.pairs(kind.rdf):
                inverted = is_blank(name) and name in inverses
                self.found[opposite if inverted else kind].extend(
                    (inverses[name] if inverted else name, named) for named in self.above(filler)
                )


def _flatten(node: str, operands: dict[str, list[str]]) -> list[str]:
    """Open nested anonymous intersections, or unions."""
    if not is_blank(node):
        return [node]
    leaves, waiting, seen = [], [node], {node}
    for current in waiting:
        if is_blank(current) and current in operands:
            waiting += [operand for operand in operands[current] if operand not in seen]
            seen.update(operands[current])
        else:
            leaves.append(current)
    return leaves
