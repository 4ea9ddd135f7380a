"""Every clash, whether the rules or the reasoner found it."""

from collections.abc import Iterator, Sequence

import numpy as np

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import NOTHING, THING, Axiom
from axiomscore.axioms.unscored import individuals_in, is_assertion, is_chain
from axiomscore.reasoning.clashes import Clash
from axiomscore.reasoning.knowledge import Knowledge


def all_clashes(knowledge: Knowledge) -> list[Clash]:
    return [*knowledge.clashes(), *reasoned(knowledge)]


def reasoned(knowledge: Knowledge) -> Iterator[Clash]:
    """Those that only the reasoner found."""
    seeds = knowledge.data.seeds
    ids = {seeds.name(each): each for each in range(seeds.size)} if knowledge.conflicts else {}
    for causes in knowledge.conflicts:
        names = [name for each in causes if is_assertion(each) for name in individuals_in(each)]
        nodes = seeds.node[[ids[max(names, key=names.count)]]] if names else np.zeros(0, np.int64)
        chain = f"{knowledge.reasoner.name} finds that its facts cannot all hold"
        yield Clash(
            least_plain(causes) if names else Axiom(Kind.SUBCLASS, (THING, NOTHING)),
            nodes,
            chain,
            tuple(causes),
        )


def least_plain(axioms: Sequence[Axiom]) -> Axiom:
    """Of several that a reasoner needed, the one to blame."""
    return max(
        axioms,
        key=lambda x: (
            not is_chain(x.operands[0]),
            not is_assertion(x),
            str(x).count("("),
            len(str(x)),
        ),
    )
