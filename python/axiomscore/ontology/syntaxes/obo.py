"""OBO flat files, translated to OWL as the OWL API does."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from pyoxigraph import Quad

from axiomscore.axioms.names import BARE_IRI
from axiomscore.axioms.namespaces import OBO, OBO_IN_OWL, OWL, RDF, RDFS, XSD
from axiomscore.axioms.terms import Literal, Op
from axiomscore.axioms.tokens import Node, Tree, xsd_literal
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.annotations import CONSIDER, REPLACED_BY
from axiomscore.ontology.syntaxes.functional import parse_functional
from axiomscore.ontology.syntaxes.mapping import Mapper

_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_CLAUSE = re.compile(r"([\w-]+):\s*(.*)")
_PLAIN = r"\\.|[^!{]|\{(?![\w:/#.-]+\s*=)"
_QUALIFIERS = rf"(\{{(?:{_QUOTED}|[^}}])*+)?"
_VALUE = re.compile(rf"((?:{_QUOTED}|{_PLAIN})*+){_QUALIFIERS}")
_FREE_TEXT = re.compile(rf"((?:{_PLAIN})*+){_QUALIFIERS}")
"""For a name or a comment, in which a quote is only a character."""
_WORD = re.compile(rf"{_QUOTED}|\S+")
_QUALIFIER = re.compile(rf"(\w+)\s*=\s*({_QUOTED}|[^,]*)")
_ENTITIES = {"Term": "Class", "Typedef": "ObjectProperty", "Instance": "NamedIndividual"}
_LINKS = {
    "Class": {
        "is_a": "SubClassOf",
        "equivalent_to": "EquivalentClasses",
        "disjoint_from": "DisjointClasses",
    },
    "ObjectProperty": {
        "is_a": "SubObjectPropertyOf",
        "equivalent_to": "EquivalentObjectProperties",
        "disjoint_from": "DisjointObjectProperties",
        "inverse_of": "InverseObjectProperties",
        "domain": "ObjectPropertyDomain",
        "range": "ObjectPropertyRange",
    },
}
_TRAITS = {
    f"is_{trait}": f"{trait.title().replace('_', '')}ObjectProperty"
    for trait in (
        "symmetric",
        "asymmetric",
        "transitive",
        "reflexive",
        "functional",
        "inverse_functional",
    )
}
_TEXTS = {
    "name": RDFS + "label",
    "def": OBO + "IAO_0000115",
    "comment": RDFS + "comment",
    "exact_synonym": OBO_IN_OWL + "hasExactSynonym",
    "is_obsolete": OWL + "deprecated",
}
_SUCCESSORS = {"replaced_by": REPLACED_BY, "consider": CONSIDER}
_BOUNDS = {"cardinality": Op.EXACTLY, "minCardinality": Op.MIN, "maxCardinality": Op.MAX}
_ID_SPACES = {"owl": OWL, "rdf": RDF, "rdfs": RDFS, "xsd": XSD, "oboInOwl": OBO_IN_OWL}


class _Clause(NamedTuple):
    line: int
    tag: str
    value: str
    qualifiers: dict[str, str]

    def words(self, least: int = 1) -> list[str]:
        words = _WORD.findall(self.value)
        if len(words) < least:
            raise AxiomScoreError(f"{self.tag}: lacks a value", line=self.line)
        return words


class _Stanza(NamedTuple):
    line: int
    kind: str
    clauses: list[_Clause]

    def tagged(self, tag: str) -> list[_Clause]:
        return [clause for clause in self.clauses if clause.tag == tag]

    def first(self, tag: str) -> str:
        return next((c.words()[0] for c in self.clauses if c.tag == tag and c.value), "")

    @property
    def is_annotation(self) -> bool:
        return self.first("is_metadata_tag") == "true"


def parse_obo(text: str, mapper: Mapper) -> Iterator[Quad]:
    stanzas = _stanzas(text.split("\n"))
    header = next(stanzas)
    # Relations are used before the stanzas that give their IRIs, which end the file.
    typedefs = _stanzas(text.split("\n"), only="Typedef")
    translator = _Translator(header, typedefs)
    mapper.prefixes.update(translator.spaces)
    mapper.header(*(f"<{name}>" for name in translator.names))
    for clause in header.clauses:
        if clause.tag == "import":
            mapper.axiom(Node("Import", [f"<{_ontology_iri(clause.words()[0])}>"]))
        elif clause.tag.startswith("treat-xrefs"):
            mapper.axiom(
                Node("Annotation", [f"<{OBO_IN_OWL}{clause.tag}>", xsd_literal(clause.value)])
            )
    yield from mapper.quads(at_end=True)
    for clause in header.tagged("owl-axioms"):
        try:
            yield from parse_functional(_unescape(clause.value), mapper.inner())
        except AxiomScoreError as error:
            raise AxiomScoreError(f"in owl-axioms: {error.cause}", line=clause.line) from None
    for stanza in stanzas:
        for axiom in translator.axioms(stanza):
            mapper.axiom(axiom)
        yield from mapper.quads()
    yield from mapper.quads(at_end=True)


def _stanzas(lines: Iterable[str], only: str | None = None) -> Iterator[_Stanza]:
    """The header, as a stanza of no kind, and then the others."""
    stanza = _Stanza(1, "", [])
    for number, line in enumerate(lines, 1):
        line = line.strip()
        if line.startswith("["):
            if only in (None, stanza.kind):
                yield stanza
            stanza = _Stanza(number, line[1:].partition("]")[0], [])
        elif line and line[0] not in "!#" and only in (None, stanza.kind):
            stanza.clauses.append(_clause(number, line))
    if only in (None, stanza.kind):
        yield stanza


def _clause(number: int, line: str) -> _Clause:
    match = _CLAUSE.match(line)
    if match is None:
        raise AxiomScoreError(
            f"not valid OBO: expected 'tag: value', found {line[:50]!r}", line=number
        )
    tag, value = match.groups()
    if tag == "owl-axioms" or not ("!" in value or "{" in value):
        return _Clause(number, tag, value, {})
    value, rest = (_FREE_TEXT if tag in ("name", "comment") else _VALUE).findall(value)[0]
    qualifiers = {key: text.strip('" ') for key, text in _QUALIFIER.findall(rest)}
    return _Clause(number, tag, value.strip(), qualifiers)


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", lambda m: {"n": "\n", "t": "\t", "W": " "}.get(m[1], m[1]), text)


def _ontology_iri(name: str) -> str:
    return name if re.search(r":|\.(?:obo|owl)$", name) else f"{OBO}{name}.owl"


class _Translator:
    def __init__(self, header: _Stanza, typedefs: Iterable[_Stanza]) -> None:
        name = header.first("ontology") or "TEMP"
        self.names = [name if BARE_IRI.fullmatch(name) else f"{OBO}{name}.owl"]
        """The ontology's IRI, and its version's."""
        if version := header.first("data-version"):
            self.names.append(f"{OBO}{name}/{version}/{name}.owl")
        self.spaces = {c.words()[0]: c.words(2)[1] for c in header.tagged("idspace")}
        self._own = f"{name}#" if BARE_IRI.fullmatch(name) else f"{OBO}{name}#"
        self._shorthands: dict[str, str] = {}
        self._annotations, self._class_level = set(), set()
        for typedef in typedefs:
            name = typedef.first("id")
            xrefs = [clause.words()[0] for clause in typedef.tagged("xref")]
            if xrefs and ":" not in name:
                usual = [xref for xref in xrefs if xref.startswith(("BFO", "RO"))]
                self._shorthands[name] = usual[-1] if usual else xrefs[0]
            if typedef.first("is_class_level") == "true":
                self._class_level.add(name)
            if typedef.is_annotation:
                self._annotations.add(name)

    def axioms(self, stanza: _Stanza) -> Iterator[Node]:
        if stanza.kind not in _ENTITIES or not stanza.first("id"):
            cause = "not valid OBO: a stanza is [Term], [Typedef] or [Instance], and has an id"
            raise AxiomScoreError(cause, line=stanza.line)
        subject = self._iri(stanza.first("id"))
        entity = "AnnotationProperty" if stanza.is_annotation else _ENTITIES[stanza.kind]
        yield Node("Declaration", [Node(entity, [subject])])
        for clause in stanza.tagged("alt_id"):
            merged = self._iri(clause.words()[0])
            yield Node("Declaration", [Node(entity, [merged])])
            yield Node("AnnotationAssertion", [f"<{OWL}deprecated>", merged, xsd_literal("true")])
            yield Node("AnnotationAssertion", [f"<{REPLACED_BY}>", merged, subject])
        for tag, op in (("intersection_of", Op.AND), ("union_of", Op.OR)):
            if entity == "Class" and (clauses := stanza.tagged(tag)):
                definition = Node(op, [self._class(clause) for clause in clauses])
                yield Node("EquivalentClasses", [subject, definition])
        for clause in stanza.clauses:
            if clause.tag not in ("id", "intersection_of", "union_of"):
                yield self._logical(entity, subject, clause) or self._annotation(subject, clause)

    def _logical(self, entity: str, subject: str, clause: _Clause) -> Node | None:
        tag, qualifiers = clause.tag, clause.qualifiers
        left: Tree = subject
        if "gci_relation" in qualifiers and "gci_filler" in qualifiers:
            context = [self._iri(qualifiers[key]) for key in ("gci_relation", "gci_filler")]
            left = Node(Op.AND, [subject, Node(Op.SOME, [*context])])
        if head := _LINKS.get(entity, {}).get(tag):
            return Node(head, [left, self._iri(clause.words()[0])])
        if tag == "relationship" and clause.words(2)[0] not in self._annotations:
            if entity == "Class":
                return Node("SubClassOf", [left, self._class(clause)])
        elif tag == "instance_of":
            return Node("ClassAssertion", [self._iri(clause.words()[0]), subject])
        elif entity == "ObjectProperty" and tag in _TRAITS and clause.value == "true":
            return Node(_TRAITS[tag], [subject])
        elif tag in ("holds_over_chain", "equivalent_to_chain", "transitive_over"):
            chain = [subject] * (tag == "transitive_over") + [self._iri(w) for w in clause.words()]
            return Node("SubObjectPropertyOf", [Node("ObjectPropertyChain", [*chain]), subject])
        return None

    def _annotation(self, subject: str, clause: _Clause) -> Node:
        """Also a fact about an instance, which has the same triple."""
        value: Tree
        if clause.tag in ("relationship", "property_value"):
            name, word, *datatype = clause.words(2)
            predicate = self._iri(name)
            if word.startswith('"') or datatype:
                value = Literal(_text(word), self._iri([*datatype, "xsd:string"][0]))
            else:
                value = self._iri(word)
        elif clause.tag in _SUCCESSORS and clause.value:
            predicate, value = f"<{_SUCCESSORS[clause.tag]}>", self._iri(clause.words()[0])
        elif clause.tag == "synonym":
            word, scope = [*clause.words(), ""][:2]
            scope = scope if scope in ("EXACT", "BROAD", "NARROW") else "RELATED"
            predicate, value = f"<{OBO_IN_OWL}has{scope.title()}Synonym>", xsd_literal(_text(word))
        else:
            predicate = f"<{_TEXTS.get(clause.tag, OBO_IN_OWL + clause.tag)}>"
            is_quoted = clause.tag in ("def", "exact_synonym")
            value = xsd_literal(_text(clause.words()[0]) if is_quoted else _unescape(clause.value))
        return Node("AnnotationAssertion", [predicate, subject, value])

    def _class(self, clause: _Clause) -> Tree:
        names: list[Tree] = [self._iri(word) for word in clause.words()[:2]]
        if len(names) == 1:
            return names[0]
        qualifiers, parts = clause.qualifiers, list[Tree]()
        bounds = {
            op: n for key, op in _BOUNDS.items() if (n := qualifiers.get(key, "")).isdecimal()
        }
        if bounds.get(Op.EXACTLY, bounds.get(Op.MAX)) == "0":
            parts = [Node(Op.ONLY, [names[0], Node(Op.NOT, names[1:])])]
        elif bounds:
            kept = [Op.EXACTLY] if Op.EXACTLY in bounds else bounds
            parts = [Node(op, [bounds[op], *names]) for op in kept]
        elif qualifiers.get("all_only") == "true":
            parts = [Node(Op.SOME, names)] * (qualifiers.get("all_some") == "true")
            parts.append(Node(Op.ONLY, names))
        else:
            parts = [Node(Op.VALUE if clause.words()[0] in self._class_level else Op.SOME, names)]
        return Node(Op.AND, parts) if len(parts) > 1 else parts[0]

    def _iri(self, name: str) -> str:
        return obo_iri(_unescape(self._shorthands.get(name, name)), self.spaces, self._own)


def obo_iri(name: str, spaces: Mapping[str, str], own: str) -> str:
    """An id as an IRI in brackets. One without a prefix is put under `own`."""
    space, colon, rest = name.partition(":")
    if BARE_IRI.fullmatch(name):
        return f"<{name}>"
    if not colon:
        return f"<{own}{name}>"
    usual = f"{OBO}{space}_#" if "_" in rest else f"{OBO}{space}_"
    return f"<{spaces.get(space) or _ID_SPACES.get(space, usual)}{rest}>"


def _text(word: str) -> str:
    return _unescape(word[1:-1] if word.startswith('"') else word)
