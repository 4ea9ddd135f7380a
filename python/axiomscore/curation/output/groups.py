"""Pairs of disjoint siblings, gathered into the groups that people think in."""

from collections import defaultdict
from collections.abc import Sequence

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Axiom, Term
from axiomscore.axioms.vocabulary import Vocabulary
from axiomscore.curation.finding import Finding


def as_groups(findings: Sequence[Finding], classes: Vocabulary) -> list[Finding]:
    """Siblings that are all disjoint become one finding, at the rank of its best pair."""
    partners: dict[tuple[object, ...], dict[Term, Finding]] = defaultdict(dict)
    for each in findings:
        if _is_sibling_pair(each):
            left, right = each.axiom.operands
            partners[*_family(each), left][right] = partners[*_family(each), right][left] = each
    grouped, shown = [], set[Axiom]()
    for each in findings:
        if each.axiom in shown:
            continue
        members, pairs = list(each.axiom.operands), [each]
        for other in partners[*_family(each), members[0]] if _is_sibling_pair(each) else ():
            links = partners[*_family(each), other]
            if all(member in links for member in members):
                pairs += [links[member] for member in members]
                members.append(other)
        shown.update(pair.axiom for pair in pairs)
        grouped.append(_merged(pairs, members, classes) if len(pairs) > 1 else each)
    return grouped


def _is_sibling_pair(finding: Finding) -> bool:
    return finding.axiom.kind is Kind.DISJOINT and bool(finding.group) and not finding.violators


def _family(finding: Finding) -> tuple[object, ...]:
    return finding.group, finding.standing, finding.source


def _merged(pairs: list[Finding], members: list[Term], classes: Vocabulary) -> Finding:
    weakest = min(pairs, key=lambda pair: (pair.score or 0, pair.support or 0))
    among = f"{len(members)} children of {classes.label(str(weakest.group))}"
    axiom = Axiom(Kind.DISJOINT, tuple(members)).ordered()
    return weakest._replace(axiom=axiom, reason=f"{weakest.reason} (the weakest pair of {among})")
