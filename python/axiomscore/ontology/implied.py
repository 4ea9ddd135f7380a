"""The axioms between named terms that an ontology states, or that its expressions imply."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations, product

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.namespaces import OWL, RDFS
from axiomscore.axioms.terms import NOTHING, THING
from axiomscore.ontology.statements import Pair, Statements, is_blank

_CONSTRUCTORS = ("intersectionOf", "unionOf", "complementOf", "oneOf", "onProperty")


class NamedAxioms:
    """Pairs of IRIs by kind. The caller drops those whose ends are not of the right sort."""

    def __init__(self, graph: Statements) -> None:
        self.pairs: dict[Kind, set[Pair]] = {kind: set() for kind in Kind}
        self.defined: set[str] = set()
        self._graph = graph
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
                self.pairs[Kind.EQUIVALENT].add((left, right))
        for left, right in [*graph.pairs(OWL + "disjointWith"), *self._groups("Classes")]:
            self._separate(left, right)
        for whole, parts in graph.lists(OWL + "disjointUnionOf"):
            self.defined.add(whole)
            for part in parts:
                self._subsume(part, whole)
            for left, right in combinations(parts, 2):
                self._separate(left, right)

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
        for child, parent in product(self._below(left), self.above(right)):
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
                self.pairs[Kind.SUBCLASS].add((child, parent))
        if is_blank(left) and not is_blank(right):
            self.defined.add(right)

    def _separate(self, left: str, right: str) -> None:
        self.pairs[Kind.DISJOINT].update(product(self._below(left), self._below(right)))

    def _read_properties(self) -> None:
        graph = self._graph
        self.pairs[Kind.SUBPROPERTY].update(graph.pairs(RDFS + "subPropertyOf"))
        self.pairs[Kind.EQUIVALENT_PROPERTIES].update(graph.pairs(OWL + "equivalentProperty"))
        self.pairs[Kind.DISJOINT_PROPERTIES].update(
            graph.pairs(OWL + "propertyDisjointWith"), self._groups("Properties")
        )
        inverses = graph.objects(OWL + "inverseOf")
        for end, kind, opposite in (
            ("domain", Kind.DOMAIN, Kind.RANGE),
            ("range", Kind.RANGE, Kind.DOMAIN),
        ):
            for name, filler in graph.pairs(RDFS + end):
                inverted = is_blank(name) and name in inverses
                self.pairs[opposite if inverted else kind].update(
                    (inverses[name] if inverted else name, named) for named in self.above(filler)
                )

    def _groups(self, of: str) -> Iterable[Pair]:
        for members in self._graph.groups(f"{OWL}AllDisjoint{of}"):
            yield from combinations(members, 2)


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
