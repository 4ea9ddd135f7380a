"""The datatype that all values of a data property have."""

from collections.abc import Iterator

import numpy as np

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.namespaces import RDF, XSD
from axiomscore.axioms.vocabulary import DATATYPES
from axiomscore.curation.candidates import about_properties
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding
from axiomscore.ontology.data_ranges import lies_within
from axiomscore.scoring.scorer import ENOUGH

KINDS = (Kind.DATA_RANGE,)


def propose(context: Context, request: Request) -> Iterator[Finding]:
    """As the values are written: whole numbers given as decimals are meant to be decimals."""
    population, signature, rows = context.evidence.population, context.kb.signature, []
    stated = {x.operands[0] for x in context.knowledge.axioms if x.kind is Kind.DATA_RANGE}
    for iri in set(population.valued) - stated:
        matrix, literals = population.values(iri)
        written = {RDF + "langString" if x.language else x.datatype for x in literals}
        wide = (
            x for x in (*sorted(written), XSD + "integer", XSD + "decimal") if x in DATATYPES.ids
        )
        datatype = next((x for x in wide if all(lies_within(y, x) for y in written)), None)
        if datatype and matrix.nnz >= ENOUGH:
            names = signature.label(iri), signature.name(datatype)
            reason = "all {:,} values of {} are of {}".format(matrix.nnz, *names)
            ids = signature.data_properties.ids[iri], DATATYPES.ids[datatype]
            rows.append((ids, reason, {"data range": 1, "uses": np.log10(matrix.nnz)}))
    return about_properties(context, request, rows, "characteristic")
