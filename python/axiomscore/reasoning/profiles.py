"""Which axioms each kind of reasoning can take, and what is given to a reasoner."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set

import numpy as np
from scipy.sparse.csgraph import connected_components

from axiomscore.arrays import incidence
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import TOP_PROPERTY, Axiom, Expression, Literal, Op, Term, parts_of
from axiomscore.axioms.unscored import UNREADABLE, individuals_in, is_assertion, is_chain, statement
from axiomscore.ontology.data_ranges import is_understood, membership, value_of
from axiomscore.reasoning.seeds import Seeds
from axiomscore.reasoning.theory import Theory

_SIMPLE_ONLY = (
    *(Op.MIN, Op.MAX, Op.EXACTLY, Op.SELF, Kind.FUNCTIONAL, Kind.DISJOINT_PROPERTIES),
    *(f"{name}ObjectProperty" for name in ("InverseFunctional", "Irreflexive", "Asymmetric")),
)
_FEW_FACTS = 200
_EL = Kind.SUBCLASS, Kind.EQUIVALENT, Kind.DISJOINT, Kind.DOMAIN, Kind.RANGE, Op.AND, Op.SOME


def is_plain_el(axiom: Axiom) -> bool:
    """Whether it is about classes, with no constructor but `and` and `some`."""
    return all(x[0] in _EL for x in parts_of(axiom) if isinstance(x, Axiom | Expression))


def outside_dl(axioms: Sequence[Axiom], theory: Theory) -> Iterator[Axiom]:
    """Those that would make a reasoner refuse the whole ontology."""
    roles = theory.roles
    above = {role & ~1 for chain in roles.chains for role in roles.above(chain.whole)}
    composite = {TOP_PROPERTY, *(roles.iris[role >> 1] for role in above if role < roles.named)}
    irregular = _irregular_chains(theory)

    def is_refused(part: Axiom | Term) -> bool:
        if isinstance(part, Literal):
            return not _is_well_formed(part)
        if not isinstance(part, Axiom | Expression):
            return False
        name, args = part
        if name == Kind.SUBPROPERTY and is_chain(args[0]):
            return part in irregular
        if name in _SIMPLE_ONLY:
            limited = args[1:2] if isinstance(args[0], int) else args
            return any(x in composite for role in limited for x in parts_of(role))
        return name in (UNREADABLE, "BuiltInAtom")

    return (x for x in axioms if any(map(is_refused, parts_of(x))))


def _is_well_formed(literal: Literal) -> bool:
    if literal.language or not is_understood(literal):
        return bool(value_of(literal).space)
    return membership(literal.datatype)(literal)


def _irregular_chains(theory: Theory) -> set[Axiom]:
    """A chain's links must come before its property, unless one end is that property itself."""
    roles, later, links = theory.roles, list[tuple[int, int]](), list[tuple[Axiom, int, int]]()
    for axiom in {x.cause for x in roles.chains if x.cause and is_chain(x.cause.operands[0])}:
        chain, whole = axiom.operands
        assert isinstance(chain, Expression)
        parts, own = list(map(roles.of, chain.args)), roles.of(whole)
        parts = parts[1:] if parts[0] == own else parts[:-1] if parts[-1] == own else parts
        links += [(axiom, part >> 1, own >> 1) for part in parts if parts != [own]]
    if not links:
        return set()
    later += [
        (x >> 1, parent >> 1) for x, parents in roles.parents.items() for parent, _ in parents
    ]
    edges, size = np.array(later + [link[1:] for link in links]), len(roles.iris)
    cycle = connected_components(
        incidence(edges[:, 0], edges[:, 1], (size, size)), connection="strong"
    )[1]
    return {axiom for axiom, part, own in links if cycle[part] == cycle[own]}


def stated_facts(seeds: Seeds, theory: Theory, without: Set[int]) -> Iterator[Axiom]:
    """The facts as axioms, but for those about some nodes. One of a lone kind stands for all."""
    signature, links, name = theory.signature, seeds.links, seeds.name
    kept = ~np.isin(seeds.node, list(without))
    stand_ins = np.flatnonzero(kept & seeds.stands_in)
    types = seeds.facts.sets[seeds.set_of[stand_ins]].tocoo()
    for individual, column in zip(stand_ins[types.row].tolist(), types.col.tolist(), strict=True):
        iri = signature.classes.iris[seeds.concepts[column]]
        yield statement("ClassAssertion", iri, name(individual))
    for x, role, y in links.relations[kept[links.relations[:, ::2]].all(axis=1)].tolist():
        yield statement(
            "ObjectPropertyAssertion", signature.properties.iris[role], name(x), name(y)
        )
    for x, role, value in links.values[kept[links.values[:, 0]]].tolist():
        if _is_well_formed(literal := links.literals[value]):
            yield statement(
                "DataPropertyAssertion", signature.data_properties.iris[role], name(x), literal
            )
    for pair in links.same[kept[links.same[:, 0]]].tolist():
        if pair[0] != pair[1]:
            yield statement("SameIndividual", *map(name, pair))


def about(names: Set[str], axioms: Sequence[Axiom]) -> list[Axiom]:
    """Where facts are many, only those that these individuals lead to: each slows every test."""
    facts = defaultdict(list)
    for each in filter(is_assertion, axioms):
        for name in individuals_in(each)[: None if "Individual" in each.kind else 1]:
            facts[name].append(each)
    if sum(map(len, facts.values())) <= _FEW_FACTS:
        return list(axioms)
    kept, waiting = set(), list(names)
    for name in waiting:
        for each in facts.pop(name, ()):
            kept.add(each)
            waiting += individuals_in(each) if each.kind != "DifferentIndividuals" else ()
    return [each for each in axioms if each in kept or not is_assertion(each)]


def nearest_first(axioms: Sequence[Axiom], start: Term) -> list[Axiom]:
    """Ordered by how far their first operand is from a term, so that causes are found soon."""
    about = defaultdict(list)
    for axiom in axioms:
        for name in parts_of(axiom.operands[0]) if axiom.operands else ():
            about[name].append(axiom)
    found: dict[Axiom, None] = {}
    for name in (waiting := list(parts_of(start))):
        for axiom in about.pop(name, ()):
            found[axiom] = None
            waiting += [each for each in parts_of(axiom) if isinstance(each, str)]
    return list(found | dict.fromkeys(axioms))
