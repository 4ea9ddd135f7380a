"""Random axioms with class expressions, most of which have members on both sides."""

import random
from collections import defaultdict
from itertools import accumulate

from axiomscore.axioms.kinds import CLASS_KINDS
from axiomscore.axioms.namespaces import XSD
from axiomscore.axioms.terms import THING, Axiom, Expression, Op, Term
from axiomscore.axioms.vocabulary import Signature
from axiomscore.evidence.normal import normalise
from axiomscore.ontology.data_ranges import is_ordered
from axiomscore.prediction.expressions.profiles import Profiles

_DEPTH = 3
_OBJECT = (*[Op.SOME] * 4, *[Op.ONLY] * 2, Op.MIN, Op.MAX, Op.EXACTLY)
_DATA = (*[Op.DATA_SOME] * 3, Op.DATA_ONLY, Op.DATA_MIN, Op.DATA_MAX, Op.DATA_EXACTLY)
_UNCOUNTED = (Op.SOME, Op.ONLY, Op.DATA_SOME, Op.DATA_ONLY)


class AxiomSampler:
    """Each expression is grown as a description of some profile."""

    def __init__(self, profiles: Profiles, signature: Signature, seed: int) -> None:
        self._random = random.Random(seed)
        self._profiles, self._signature = profiles, signature
        # By the square root, so that small classes get their turn.
        self._odds = list(accumulate(profiles.sizes**0.5))
        self._names = {profile: name for name, profile in profiles.landmarks.items()}
        self._classes, self._loops = defaultdict[int, list[str]](list), defaultdict(list)
        self._edges: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for class_id, profile, _ in profiles.closed.tolist():
            if 0 < class_id < len(signature.classes):
                self._classes[profile].append(signature.classes.iris[class_id])
        for property_id, profile, _ in profiles.loops.tolist():
            self._loops[profile].append(signature.properties.iris[property_id])
        for role, profile, target, _, _ in profiles.edges.tolist():
            self._edges[profile][role].append(target)

    def axiom(self) -> Axiom:
        choice, profile = self._random.choice, self._anyone()
        # Searches mostly compare a named class with an expression, and one that it overlaps.
        depths = choice([0, 0, 0, 1, 2, _DEPTH]), self._random.randint(1, _DEPTH)
        sides = zip((profile, choice([profile, profile, self._anyone()])), depths, strict=True)
        operands = [normalise(self._describe(*side)) for side in sides]
        self._random.shuffle(operands)
        return Axiom(choice(CLASS_KINDS), tuple(operands))

    def _anyone(self) -> int:
        return self._random.choices(range(len(self._odds)), cum_weights=self._odds)[0]

    def _describe(self, profile: int, depth: int) -> Term:
        if not depth:
            return self._random.choice(self._classes[profile] or [THING])

        def part(of: int) -> Term:
            return self._describe(of, self._random.randrange(depth))

        draw = self._random.random()
        if draw < 0.03 and self._loops[profile]:
            return Expression(Op.SELF, (self._random.choice(self._loops[profile]),))
        if draw > 0.8 and profile in self._names:
            others = self._random.choices(list(self._names.values()), k=self._random.randrange(3))
            return Expression(Op.ONE_OF, (self._names[profile], *others))
        if draw < 0.5 and self._edges[profile]:
            return self._restriction(profile, depth)
        op = self._random.choice([Op.AND, Op.AND, Op.OR, Op.OR, Op.NOT])
        if op is Op.NOT:
            return Expression(op, (self._describe(self._anyone(), depth - 1),))
        other = part(profile if op is Op.AND else self._anyone())
        return Expression(op, (self._describe(profile, depth - 1), other))

    def _restriction(self, profile: int, depth: int) -> Term:
        choice, properties = self._random.choice, self._signature.properties.iris
        role, targets = choice(list(self._edges[profile].items()))
        target = choice(targets)
        filler: Term
        if role >= 2 * len(properties):
            predicate: Term = self._signature.data_properties.iris[role - 2 * len(properties)]
            literal, itself = self._profiles.literals[str(predicate)][target]
            op, filler = choice(_DATA), literal.datatype
            if itself and self._random.random() < 0.4:
                return Expression(Op.DATA_VALUE, (predicate, literal))
            if is_ordered(literal):
                facet = XSD + choice(["minInclusive", "maxInclusive"])
                filler = Expression(Op.FACETS, (literal.datatype, facet, literal))
        else:
            predicate = properties[role % len(properties)]
            if role >= len(properties):
                predicate = Expression(Op.INVERSE, (predicate,))
            if target in self._names and self._random.random() < 0.4:
                return Expression(Op.VALUE, (predicate, self._names[target]))
            op = choice(_OBJECT)
            filler = THING if self._random.random() < 0.15 else self._describe(target, depth - 1)
        count = () if op in _UNCOUNTED else (choice([0, 1, 1, 1, 2, 2, 3, 4]),)
        return Expression(op, (*count, predicate, filler))
