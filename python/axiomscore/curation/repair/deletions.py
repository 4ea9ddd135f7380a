"""A small set of deletions after which no individual violates anything."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.sparse import vstack

from axiomscore.arrays import incidence
from axiomscore.axioms.terms import NOTHING, Axiom, Literal
from axiomscore.axioms.vocabulary import Signature
from axiomscore.curation.repair.culprits import Culprits
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.ontology.facts import Facts, used_sets
from axiomscore.reasoning.found import all_clashes
from axiomscore.reasoning.knowledge import Knowledge

_SPARING_ROUNDS = 4
"""A subject with many values of a functional property would lose only one in each such round."""


class Deletion(NamedTuple):
    statement: Axiom
    reason: str
    beside: tuple[Axiom, ...] = ()
    """The facts that it clashes with, by which a blank node is found again."""


class Repair(NamedTuple):
    axioms: list[Deletion]
    facts: list[Deletion]
    left: list[Deletion]
    """The axioms whose violations hold no plain statement to delete."""


def repair(evidence: Evidence, knowledge: Knowledge, trusted: Collection[Axiom]) -> Repair:
    """A clash may hide another, so what is left is reasoned with again until nothing clashes."""
    kb, reasoner = knowledge.kb, knowledge.reasoner
    axioms, gone = list[Deletion](), dict[Axiom, Deletion]()
    if (facts := _with_names(evidence.stated, knowledge)) is not knowledge.data.seeds.facts:
        knowledge = Knowledge(kb, facts, reasoner)
    for turn in count():
        with knowledge.lock:
            if not any(True for _ in knowledge.clashes()):
                knowledge.complete()
            clashes = all_clashes(knowledge)
            culprits = Culprits(knowledge, clashes, trusted, turn < _SPARING_ROUNDS)
        new = dict[Axiom, Deletion]()
        for conflict, option in () if culprits.axioms else culprits.chosen:
            for each in option.statements:
                new.setdefault(each, Deletion(each, option.reason, conflict.facts))
        if culprits.axioms:
            axioms += [Deletion(x, blame.reason) for x, blame in culprits.axioms.items()]
            kb, trusted = kb.without(culprits.axioms), {*trusted, *culprits.axioms}
        elif new.keys() <= gone.keys():
            break
        gone |= new
        if empty := [x for x in new if x.operands[0] == NOTHING]:  # these count as axioms too
            kb = kb.without(empty)
        facts = _without(facts, kb.signature, new)
        knowledge = Knowledge(kb, facts, reasoner)
    left = {each.blamed: Deletion(each.blamed, each.chain) for each in clashes}
    return Repair(axioms, sorted(gone.values(), key=_by_subject), [*left.values()])


def _by_subject(deletion: Deletion) -> tuple[str, str]:
    return str(deletion.statement.operands[1]), str(deletion.statement)


def _with_names(stated: Evidence, knowledge: Knowledge) -> Facts:
    """An endpoint is asked for the names of those that clash."""
    seeds = knowledge.data.seeds
    facts, nodes = seeds.facts, [x for each in all_clashes(knowledge) for x in each.nodes.tolist()]
    for type_set in np.unique(seeds.set_of[nodes]).tolist():
        if facts.unnamed[type_set]:
            new = sorted({*stated.members(type_set)}.difference(facts.names))
            if not new:
                raise AxiomScoreError(
                    "a repair needs the individuals' names, which these counts lack"
                )
            facts = replace(
                facts,
                names=[*facts.names, *new],
                set_of=np.append(facts.set_of, np.full(len(new), type_set)),
                unnamed=facts.unnamed * (np.arange(len(facts.unnamed)) != type_set),
            )
    return facts


def _without(facts: Facts, signature: Signature, statements: Collection[Axiom]) -> Facts:
    ids = {name: at for at, name in enumerate(facts.names)}
    columns, links = {iri: at for at, iri in enumerate(facts.types)}, facts.links
    literals = {x: at for at, x in enumerate(links.literals if links else ())}
    gone: dict[str, set[tuple[int, ...]]] = {
        x: set() for x in ("types", "relations", "values", "same")
    }
    for kind, (term, subject, *rest) in statements:
        one = ids.get(str(subject), -1)
        if kind == "ClassAssertion":
            gone["types"] |= {(one, columns[str(term)])} if one >= 0 and term in columns else set()
        elif kind == "SameIndividual":
            gone["same"] |= {(ids.get(str(term), -1), one), (one, ids.get(str(term), -1))}
        elif isinstance(rest[0], Literal):
            gone["values"].add((one, signature.data_properties.ids[str(term)], literals[rest[0]]))
        else:
            gone["relations"].add(
                (one, signature.properties.ids[str(term)], ids.get(str(rest[0]), -1))
            )
    for table in ("relations", "values", "same") if links else ():
        rows = getattr(links, table)
        near = np.flatnonzero(np.isin(rows[:, 0], [each[0] for each in gone[table]]))
        hit = [
            at for at, x in zip(near, rows[near].tolist(), strict=True) if tuple(x) in gone[table]
        ]
        links = replace(links, **{table: np.delete(rows, hit, axis=0)})  # type: ignore[type-var]
    if links:
        links = replace(links, axioms=[x for x in links.axioms if x not in statements])
    who, what = np.array([*gone["types"]], dtype=np.int64).reshape(-1, 2).T
    changed, place = np.unique(who, return_inverse=True)
    rest = facts.sets[facts.set_of[changed]] > incidence(
        place, what, (len(changed), len(facts.types))
    )
    set_of = facts.set_of.copy()
    set_of[changed] = len(facts.unnamed) + np.arange(len(changed))
    sets = used_sets(
        vstack([facts.sets, rest], format="csr"), set_of, np.pad(facts.unnamed, (0, len(changed)))
    )
    return Facts(facts.names, facts.types, *sets, links)
