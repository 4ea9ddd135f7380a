"""From trees to triples: the W3C mapping of OWL to RDF, but for annotations on axioms."""

import os
from collections.abc import Iterator
from itertools import count, pairwise

from pyoxigraph import Quad, RdfFormat, parse

from axiomscore.axioms.kinds import PAIR_KINDS
from axiomscore.axioms.manchester import is_data_range
from axiomscore.axioms.namespaces import OWL, RDF, RDFS, SWRL, USUAL_PREFIXES, XSD
from axiomscore.axioms.terms import Literal, Op
from axiomscore.axioms.tokens import Node, Tree, xsd_literal
from axiomscore.axioms.unscored import CHARACTERISTICS
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.predicates import ATOMS, CARDINALITIES, FILLERS, LISTS, UNREAD

_BATCH = 20_000
_TYPE = RDF + "type"
_DECLARED = {
    **{
        name: OWL + name
        for name in ("Class", "ObjectProperty", "AnnotationProperty", "NamedIndividual")
    },
    "DataProperty": OWL + "DatatypeProperty",
    "Datatype": RDFS + "Datatype",
}
_TRAITS = {
    f"{trait}ObjectProperty": f"{OWL}{trait}Property" for trait in ("Functional", *CHARACTERISTICS)
}
_LINKS: dict[str, str] = {
    **{str(kind): kind.rdf for kind in PAIR_KINDS},
    "InverseObjectProperties": OWL + "inverseOf",
    "SameIndividual": OWL + "sameAs",
    "DifferentIndividuals": OWL + "differentFrom",
    "SubAnnotationPropertyOf": RDFS + "subPropertyOf",
    "AnnotationPropertyDomain": RDFS + "domain",
    "AnnotationPropertyRange": RDFS + "range",
}
_GROUPS = {
    "DisjointClasses": OWL + "AllDisjointClasses",
    "DisjointObjectProperties": OWL + "AllDisjointProperties",
    "DifferentIndividuals": OWL + "AllDifferent",
}
_CHAINED = ("EquivalentClasses", "EquivalentObjectProperties", "SameIndividual")
_IRI_ESCAPES = str.maketrans({char: f"%{ord(char):02X}" for char in "<>\\\n\r"})


class Mapper:
    """Writes one document's axioms as Turtle, for the RDF parser to turn into triples."""

    def __init__(self, base: str, prefixes: dict[str, str]) -> None:
        self.prefixes = prefixes
        self._base = base
        self._scope = f"_:n{os.urandom(8).hex()}"
        self._numbers = count()
        self._anonymous: dict[str, str] = {}
        self._data_terms: set[str] = set()
        self._ontology = self._blank()
        self._lines: list[str] = []

    def quads(self, at_end: bool = False) -> Iterator[Quad]:
        """The triples written so far, once there is a batch of them."""
        if len(self._lines) < _BATCH and not at_end:
            return
        text, self._lines = "".join(self._lines).encode(errors="replace"), []
        try:
            yield from parse(text, RdfFormat.TURTLE, base_iri=self._base, lenient=True)
        except (SyntaxError, MemoryError) as error:
            raise AxiomScoreError(f"a name or a literal cannot be put into RDF: {error}") from error

    def inner(self) -> "Mapper":
        """For a document within this one."""
        return Mapper(self._base, {})

    def header(self, *names: str) -> None:
        """Declare the ontology, with its IRI and version IRI if it has them."""
        if names:
            self._ontology = self._name(names[0])
            self.prefixes.setdefault("", self._ontology[1:-1].removesuffix("#") + "#")
        self._add(self._ontology, _TYPE, f"<{OWL}Ontology>")
        for version in names[1:]:
            self._add(self._ontology, OWL + "versionIRI", self._name(version))

    def axiom(self, node: Node) -> None:
        args = [arg for arg in node.args if not (type(arg) is Node and arg.head == "Annotation")]
        # Axioms about data properties map like those about object properties.
        head, data = node.head.replace("DataProp", "ObjectProp"), node.head == "DataPropertyRange"
        term, add = self._term, self._add
        match head, args:
            case "AnnotationAssertion" | "ObjectPropertyAssertion", [str(name), subject, value]:
                add(self._subject(subject), self._iri(name), term(value))
            case "ObjectPropertyAssertion", [Node(Op.INVERSE, [str(name)]), subject, value]:
                add(self._subject(value), self._iri(name), term(subject))
            case "Declaration", [Node(kind, [str(name)])] if kind in _DECLARED:
                add(self._name(name), _TYPE, f"<{_DECLARED[kind]}>")
                if kind.startswith("Data"):
                    self._data_terms.add(self._name(name))
            case "ClassAssertion", [expression, individual]:
                add(self._subject(individual), _TYPE, term(expression))
            case "SubObjectPropertyOf", [Node("ObjectPropertyChain", chain), whole]:
                add(self._subject(whole), OWL + "propertyChainAxiom", self._list(chain))
            case _, [left, right] if head in _LINKS:
                add(self._subject(left), _LINKS[head], term(right, data))
            case _, _ if head in _GROUPS:
                self._anonymous_node(_GROUPS[head], (OWL + "members", self._list(args)))
            case _, _ if head in _CHAINED:
                # Named operands first, so that the chain links them directly.
                ordered = sorted(args, key=lambda arg: type(arg) is Node)
                for left, right in pairwise(ordered):
                    first = ordered[0] if type(right) is Node else left
                    add(self._subject(first), _LINKS[head], term(right))
            case _, [role] if head in _TRAITS:
                add(self._subject(role), _TYPE, f"<{_TRAITS[head]}>")
            case "DisjointUnion", [whole, *parts]:
                add(self._subject(whole), OWL + "disjointUnionOf", self._list(parts))
            case "DatatypeDefinition", [name, definition]:
                add(self._subject(name), OWL + "equivalentClass", term(definition, True))
            case "HasKey", [whole, *keys]:
                roles = [
                    r for k in keys for r in (k.args if type(k) is Node and not k.head else [k])
                ]
                add(self._subject(whole), OWL + "hasKey", self._list(roles))
            case "NegativeObjectPropertyAssertion", [role, subject, value]:
                target = "targetValue" if type(value) is Literal else "targetIndividual"
                self._anonymous_node(
                    OWL + "NegativePropertyAssertion",
                    (OWL + "sourceIndividual", term(subject)),
                    (OWL + "assertionProperty", term(role)),
                    (OWL + target, term(value)),
                )
            case "Import", [name]:
                add(self._ontology, OWL + "imports", self._subject(name))
            case "Annotation", [str(name), value]:
                add(self._ontology, self._iri(name), term(value))
            case "DLSafeRule", [Node("Body", body), Node("Head", consequences)]:
                self._anonymous_node(
                    SWRL + "Imp",
                    (SWRL + "body", f"({' '.join(map(self._atom, body))})"),
                    (SWRL + "head", f"({' '.join(map(self._atom, consequences))})"),
                )
            case "DescriptionGraphRule", _:
                add(self._blank(), UNREAD, term(xsd_literal(head)))
            case _:
                raise _malformed(node, "axiom")

    def _atom(self, atom: Tree) -> str:
        if not isinstance(atom, Node) or atom.head not in ATOMS or not atom.args:
            raise AxiomScoreError("a rule is made of atoms, such as ClassAtom(…)")
        kind, *predicates = ATOMS[atom.head]
        terms = [self._term(arg, atom.head == "DataRangeAtom") for arg in atom.args]
        if atom.head == "BuiltInAtom" or (terms[0].startswith(f"<{SWRL[:-1]}b#") and terms[1:]):
            kind, predicates = "BuiltinAtom", ["builtin", "arguments"]
            terms[1:] = [f"({' '.join(terms[1:])})"]
        if len(terms) != len(predicates):
            raise _malformed(atom, "atom")
        parts = zip((SWRL + each for each in predicates), terms, strict=True)
        return self._anonymous_node(SWRL + kind, *parts)

    def _term(self, tree: Tree, data: bool = False) -> str:
        if isinstance(tree, str):
            return self._name(tree)
        if isinstance(tree, Node):
            return self._expression(tree, data or tree.head.startswith("Data"))
        text = (
            tree.text.replace("\\", "\\\\")
            .replace('"', '\\"')
            .replace("\n", "\\n")
            .replace("\r", "\\r")
        )
        datatype, language = self._iri(tree.datatype), tree.language
        if datatype == RDF + "PlainLiteral":
            datatype = XSD + "string"
            if not language and "@" in text:
                text, _, language = text.rpartition("@")
        if language.isascii() and language.replace("-", "").isalnum() and language[0].isalpha():
            return f'"{text}"@{language}'
        return f'"{text}"^^<{datatype}>'

    def _expression(self, node: Node, data: bool) -> str:
        # Manchester syntax does not tell data from object constructors, so neither does this.
        op = node.head if node.head == Op.FACETS else node.head.replace("Data", "Object")
        kind = RDFS + "Datatype" if data else OWL + "Class"
        match op, node.args:
            case _, [_, *_] if op in LISTS:
                return self._anonymous_node(kind, (LISTS[Op(op)], self._list(node.args, data)))
            case Op.NOT, [operand]:
                predicate = OWL + ("datatypeComplementOf" if data else "complementOf")
                return self._anonymous_node(kind, (predicate, self._term(operand, data)))
            case "Variable", [str(name)]:
                self._add(self._name(name), _TYPE, f"<{SWRL}Variable>")
                return self._name(name)
            case Op.INVERSE, [role]:
                return self._anonymous_node(None, (OWL + "inverseOf", self._subject(role)))
            case _, [role, filler] if op in FILLERS:
                target = self._term(filler, self._is_data(node, role, filler))
                return self._restriction(role, (FILLERS[Op(op)], target))
            case Op.SELF, [role]:
                return self._restriction(role, (OWL + "hasSelf", "true"))
            case _, [str(number), role, *rest] if op in CARDINALITIES and len(rest) < 2:
                if not number.isdecimal():
                    raise _malformed(node, "expression")
                bound = self._term(xsd_literal(number, "nonNegativeInteger"))
                parts = [(CARDINALITIES[Op(op)][len(rest)], bound)]
                for filler in rest:
                    data = self._is_data(node, role, filler)
                    parts.append(
                        (OWL + ("onDataRange" if data else "onClass"), self._term(filler, data))
                    )
                return self._restriction(role, *parts)
            case Op.FACETS, [str(datatype), *facets] if len(facets) % 2 == 0:
                bounds = [
                    self._anonymous_node(None, (self._subject(facet)[1:-1], self._term(value)))
                    for facet, value in zip(facets[::2], facets[1::2], strict=True)
                ]
                return self._anonymous_node(
                    RDFS + "Datatype",
                    (OWL + "onDatatype", self._name(datatype)),
                    (OWL + "withRestrictions", f"({' '.join(bounds)})"),
                )
        raise _malformed(node, "expression")

    def _is_data(self, node: Node, role: Tree, filler: Tree) -> bool:
        if node.head.startswith("Data") or is_data_range(filler, self._iri):
            return True
        return isinstance(role, str) and self._name(role) in self._data_terms

    def _restriction(self, role: Tree, *parts: tuple[str, str]) -> str:
        return self._anonymous_node(
            OWL + "Restriction", (OWL + "onProperty", self._subject(role)), *parts
        )

    def _anonymous_node(self, kind: str | None, *parts: tuple[str, str]) -> str:
        node = self._blank()
        if kind:
            self._add(node, _TYPE, f"<{kind}>")
        for predicate, value in parts:
            self._add(node, predicate, value)
        return node

    def _list(self, trees: list[Tree], data: bool = False) -> str:
        return f"({' '.join([self._term(tree, data) for tree in trees])})"

    def _subject(self, tree: Tree) -> str:
        if isinstance(tree, Literal):
            raise AxiomScoreError(f'expected a name, found the literal "{tree.text[:50]}"')
        return self._term(tree)

    def _name(self, name: str) -> str:
        if name.startswith("_:"):
            return self._anonymous.setdefault(name, self._blank())
        return f"<{self._iri(name)}>"

    def _iri(self, name: str) -> str:
        if name.startswith("<"):
            iri = name[1:-1]
        else:
            prefix, colon, rest = name.partition(":")
            if not colon and name in ("integer", "decimal", "float", "string"):
                return XSD + name
            prefix, rest = (prefix, rest) if colon else ("", name)
            namespace = self.prefixes.get(prefix, USUAL_PREFIXES.get(prefix))
            if namespace is None or name.startswith("'"):
                raise AxiomScoreError(f"{name[:80]} is no IRI, and has no declared prefix")
            iri = namespace + rest
        return (
            iri
            if iri.isprintable() and not ("\\" in iri or ">" in iri)
            else iri.translate(_IRI_ESCAPES)
        )

    def _blank(self) -> str:
        return f"{self._scope}x{next(self._numbers)}"

    def _add(self, subject: str, predicate: str, value: str) -> None:
        self._lines.append(f"{subject} <{predicate}> {value} .\n")


def _malformed(node: Node, what: str) -> AxiomScoreError:
    return AxiomScoreError(f"{node.head}(…) with {len(node.args)} arguments is no OWL {what}")
