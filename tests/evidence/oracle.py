"""Random knowledge bases, and their exact counts by the definitions, with plain sets."""

import operator
import random
from itertools import combinations

from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.axioms.namespaces import RDFS, XSD
from axiomscore.axioms.terms import THING, Axiom, Expression, Literal, Op

EX = "http://example.org/"
INTEGER = XSD + "integer"
AGE = EX + "age"
COMPARE = {"Min": operator.ge, "Max": operator.le, "Exact": operator.eq}


def names(stem, count):
    return [f"{EX}{stem}{n}" for n in range(count)]


class World:
    """Cycles, several parents, empty classes, undeclared types and untyped individuals."""

    def __init__(self, seed, size=25, inference=True):
        self.inference = inference
        self.random = rng = random.Random(seed)
        self.classes, self.properties, people = names("C", 9), names("p", 4), names("i", size)

        def some(count, *pools):
            return {tuple(map(rng.choice, pools)) for _ in range(count)}

        self.subclasses = some(6, self.classes, self.classes)
        self.equivalents = some(1, self.classes, self.classes)
        self.subproperties = some(1, self.properties, self.properties)
        self.inverses = some(rng.randrange(2), self.properties, self.properties)
        self.asserted = some(size + 5, people, [*self.classes[:7], *names("Undeclared", 2)])
        self.stated = some(2 * size, people, self.properties[:3], people)
        self.ages = some(size, people, range(6))

        upward = self.subclasses | self.equivalents | {(b, a) for a, b in self.equivalents}
        mirrors = self.inverses | {(b, a) for a, b in self.inverses}
        self.types, self.relations = set(self.asserted), set(self.stated)
        for _ in range(10):
            self.types |= {(x, d) for x, c in self.types for sub, d in upward if sub == c}
            for x, p, y in list(self.relations):
                self.relations |= {(x, q, y) for sub, q in self.subproperties if sub == p}
                self.relations |= {(y, q, x) for own, q in mirrors if own == p}
        self.people = {fact[0] for fact in (*self.types, *self.ages, *self.stated)}
        self.people |= {y for _, _, y in self.stated}

    def write(self, folder):
        """The ontology's file and the data's."""
        owl = "http://www.w3.org/2002/07/owl#"
        schema = [f"<{c}> a <{owl}Class>" for c in self.classes]
        schema += [f"<{p}> a <{owl}ObjectProperty>" for p in self.properties]
        schema += [f"<{AGE}> a <{owl}DatatypeProperty>"]
        for link, pairs in {
            RDFS + "subClassOf": self.subclasses,
            owl + "equivalentClass": self.equivalents,
            RDFS + "subPropertyOf": self.subproperties,
            owl + "inverseOf": self.inverses,
        }.items():
            schema += [f"<{a}> <{link}> <{b}>" for a, b in pairs]
        data = [f"<{x}> a <{c}>" for x, c in self.asserted]
        data += [f"<{x}> <{p}> <{y}>" for x, p, y in self.stated]
        data += [f"<{x}> <{AGE}> {age}" for x, age in self.ages]
        paths = folder / "ontology.ttl", folder / "data.ttl"
        for path, triples in zip(paths, (schema, data), strict=True):
            path.write_text("".join(f"{triple} .\n" for triple in sorted(triples)))
        return paths

    def role(self):
        name = self.random.choice(self.properties)
        return Expression(Op.INVERSE, (name,)) if self.random.random() < 0.3 else name

    def expression(self, depth, ops=tuple(Op)):
        """Never with a double negation, however deeply hidden."""
        rng = self.random
        op = rng.choice([op for op in ops if op in self._makers(depth, ops)])
        if not depth or rng.random() < 0.2:
            return rng.choice(self.classes)
        return Expression(op, self._makers(depth, ops)[op]())

    def _makers(self, depth, ops):
        rng = self.random

        def part():
            return self.expression(depth - 1, ops)

        def filler():
            return THING if rng.random() < 0.2 else part()

        def ages():
            bound = Literal(str(rng.randrange(6)), INTEGER)
            facet = XSD + rng.choice(["minInclusive", "maxExclusive"])
            return Expression(Op.FACETS, (INTEGER, facet, bound))

        def person():
            return rng.choice(sorted(self.people))

        def positive():
            return self.expression(depth - 1, [op for op in ops if op is not Op.NOT])

        return {
            **dict.fromkeys([Op.AND, Op.OR], lambda: (part(), part())),
            Op.NOT: lambda: (positive(),),
            Op.ONE_OF: lambda: (person(), person()),
            **dict.fromkeys([Op.SOME, Op.ONLY], lambda: (self.role(), filler())),
            Op.VALUE: lambda: (self.role(), person()),
            Op.SELF: lambda: (self.role(),),
            **dict.fromkeys(
                [Op.MIN, Op.MAX, Op.EXACTLY], lambda: (rng.randrange(3), self.role(), filler())
            ),
            **dict.fromkeys([Op.DATA_SOME, Op.DATA_ONLY], lambda: (AGE, ages())),
            Op.DATA_VALUE: lambda: (AGE, Literal(f"0{rng.randrange(6)}", INTEGER)),
            **dict.fromkeys(
                [Op.DATA_MIN, Op.DATA_MAX, Op.DATA_EXACTLY], lambda: (rng.randrange(3), AGE, ages())
            ),
        }

    def class_axioms(self, count, depth, ops=tuple(Op)):
        return [
            Axiom(kind, (self.expression(depth, ops), self.expression(depth, ops)))
            for kind in self.random.choices(CLASS_KINDS, k=count)
        ]

    def atomic_axioms(self):
        pairs = [*combinations(self.classes, 2), *combinations(self.classes[::-1], 2)]
        return [Axiom(kind, pair) for kind in CLASS_KINDS for pair in pairs]

    def pairs(self, role):
        if role == AGE:
            return self.ages
        if isinstance(role, Expression):
            return {(y, x) for x, y in self.pairs(role.args[0])}
        return {(x, y) for x, p, y in self.relations if p == role}

    def members(self, term):
        if isinstance(term, str):
            return self.people if term == THING else {x for x, c in self.types if c == term}
        op, args = term
        if op in (Op.AND, Op.OR):
            return (set.intersection if op is Op.AND else set.union)(*map(self.members, args))
        if op is Op.NOT:
            return self.outside(args[0])
        if op is Op.ONE_OF:
            return set(args)
        if op is Op.FACETS:
            compare = operator.ge if args[1].endswith("minInclusive") else operator.lt
            return {age for age in range(6) if compare(age, int(args[2].text))}
        if op is Op.SELF:
            return {x for x, y in self.pairs(args[0]) if x == y}
        if op in (Op.VALUE, Op.DATA_VALUE):
            value = args[1] if op is Op.VALUE else int(args[1].text)
            return {x for x, y in self.pairs(args[0]) if y == value}
        pairs, filler = self.pairs(args[-2]), self.members(args[-1])
        successors = {x: {y for z, y in pairs if z == x} for x, _ in pairs}
        if op in (Op.SOME, Op.DATA_SOME):
            return {x for x, ys in successors.items() if ys & filler}
        if op in (Op.ONLY, Op.DATA_ONLY):
            return {x for x, ys in successors.items() if ys <= filler}
        compare = next(test for word, test in COMPARE.items() if word in op)
        return {x for x, ys in successors.items() if compare(len(ys & filler), args[0])}

    def outside(self, term):
        members = self.members(term)
        return neg(members, self.types) | (
            self.violators(term) - members if self.inference else set()
        )

    def violators(self, term):
        if isinstance(term, str):
            return set()
        op, args = term
        if op in (Op.AND, Op.OR):
            return (set.union if op is Op.AND else set.intersection)(*map(self.violators, args))
        if op is Op.NOT:
            return self.members(args[0])
        if op in (Op.ONLY, Op.DATA_ONLY):
            wrong = self.outside(args[1]) if op is Op.ONLY else {*range(6)} - self.members(args[1])
            return {x for x, y in self.pairs(args[0]) if y in wrong}
        if "Max" in op or "Exact" in op:
            return self.members(Expression(Op.MIN, (args[0] + 1, *args[1:])))
        return set()

    def judge(self, axiom):
        """Support, confirmations, the counterexamples, and whether both sides have members."""
        kind, (left, right) = axiom
        typing = self.types
        if kind in CLASS_KINDS:
            c, d = self.members(left), self.members(right)
        elif kind in (Kind.DOMAIN, Kind.RANGE):
            c, d = {pair[kind is Kind.RANGE] for pair in self.pairs(left)}, self.members(right)
        else:
            c, d = self.pairs(left), self.pairs(right)
            typing = {((x, y), p) for x, p, y in self.relations}
        if kind.is_disjointness:
            support = min(len(c), len(d))
            return support, support - len(c & d), c & d, bool(c and d)
        of_classes = typing is self.types
        wrong = c & (self.outside(right) if of_classes else neg(d, typing))
        if kind.is_equivalence:
            wrong |= d & (self.outside(left) if of_classes else neg(c, typing))
            return len(c | d), len(c & d), wrong, bool(c and d)
        return len(c), len(c & d), wrong, bool(c and d)

    def counts(self, axiom):
        support, confirmations, wrong, _ = self.judge(axiom)
        return support, confirmations, len(wrong)


def neg(members, typing):
    met = {kind for member, kind in typing if member in members}
    return {member for member, kind in typing if kind not in met}
