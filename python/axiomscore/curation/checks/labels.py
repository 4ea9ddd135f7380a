"""Live terms that share a label."""

from collections import defaultdict
from collections.abc import Iterator

from axiomscore.axioms.kinds import Sort
from axiomscore.axioms.namespaces import RDFS
from axiomscore.axioms.terms import Literal
from axiomscore.axioms.unscored import statement
from axiomscore.axioms.vocabulary import local_name, namespace_of, quoted
from axiomscore.curation.changes import listing
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding, Standing, fault


def check(context: Context) -> Iterator[Finding]:
    """Within one namespace: a term often has the label of the foreign one that it is mapped to."""
    kb = context.kb
    for sort in Sort:
        terms, bearers = kb.signature.of(sort), defaultdict(list)
        for iri, label in terms.labels.items():
            if iri not in terms.obsolete and context.scope.has(iri):
                bearers[" ".join(label.split())].append(iri)
        for label, iris in sorted(x for x in bearers.items() if x[1][1:]):
            spaces = defaultdict[str, dict[object, str]](dict)
            for iri in sorted(iris):
                same = (
                    iri
                    if sort is Sort.DATA_PROPERTY
                    else kb.logic_of(sort).hierarchy.node[terms.ids[iri]]
                )
                spaces[namespace_of(iri)].setdefault(same, iri)
            for group in ([*each.values()] for each in spaces.values() if len(each) > 1):
                axiom = statement("AnnotationAssertion", RDFS + "label", group[-1], Literal(label))
                reason = f"{listing(map(local_name, group))} have the same label, {quoted(label)}"
                yield fault(axiom, Standing.SAME_LABEL, reason, group)
