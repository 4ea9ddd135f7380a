"""Documents in Manchester syntax."""

from collections.abc import Callable, Iterator

from pyoxigraph import Quad

from axiomscore.axioms.manchester import description, descriptions, property_expression, value
from axiomscore.axioms.tokens import END, MAX_NESTING, TOO_DEEP, Node, Tokens, Tree
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.syntaxes.mapping import Mapper


def _property_sections(sort: str) -> dict[str, str]:
    return {
        "Domain:": f"{sort}PropertyDomain",
        "Range:": f"{sort}PropertyRange",
        "SubPropertyOf:": f"Sub{sort}PropertyOf",
        "SuperPropertyOf:": f"Sub{sort}PropertyOf",
        "EquivalentTo:": f"Equivalent{sort}Properties",
        "DisjointWith:": f"Disjoint{sort}Properties",
    }


# For each frame, the axiom that an item in each of its sections stands for.
_FRAMES = {
    "Class:": {
        "SubClassOf:": "SubClassOf",
        "SuperClassOf:": "SubClassOf",
        "EquivalentTo:": "EquivalentClasses",
        "DisjointWith:": "DisjointClasses",
        "DisjointUnionOf:": "DisjointUnion",
        "HasKey:": "HasKey",
        "Individuals:": "ClassAssertion",
    },
    "ObjectProperty:": {
        **_property_sections("Object"),
        "InverseOf:": "InverseObjectProperties",
        "SubPropertyChain:": "SubObjectPropertyOf",
        "Characteristics:": "ObjectProperty",
    },
    "DataProperty:": {**_property_sections("Data"), "Characteristics:": "DataProperty"},
    "AnnotationProperty:": _property_sections("Annotation"),
    "Individual:": {
        "Types:": "ClassAssertion",
        "Facts:": "ObjectPropertyAssertion",
        "SameAs:": "SameIndividual",
        "DifferentFrom:": "DifferentIndividuals",
    },
    "Datatype:": {"EquivalentTo:": "DatatypeDefinition"},
}
_REVERSED = ("SuperClassOf:", "SuperPropertyOf:", "Types:")
_GROUPS = {
    "EquivalentClasses:": "EquivalentClasses",
    "DisjointClasses:": "DisjointClasses",
    "EquivalentProperties:": "EquivalentObjectProperties",
    "DisjointProperties:": "DisjointObjectProperties",
    "SameIndividual:": "SameIndividual",
    "DifferentIndividuals:": "DifferentIndividuals",
}
_IDENTITIES = {"sameas": "SameIndividualAtom", "differentfrom": "DifferentIndividualsAtom"}
_STARTS = {*_FRAMES, *_GROUPS, "Rule:", END}


def parse_manchester(text: str, mapper: Mapper) -> Iterator[Quad]:
    tokens = Tokens(text)
    with tokens.placing_errors():
        while tokens.next != END:
            if tokens.skip("Prefix:"):
                prefix = tokens.name().removesuffix(":")
                if not tokens.next.startswith("<"):
                    raise tokens.unexpected("an <IRI>")
                mapper.prefixes[prefix] = tokens.name()[1:-1]
            elif tokens.skip("Ontology:"):
                names = []
                while not (tokens.next.endswith(":") or tokens.next == END):
                    names.append(tokens.name())
                mapper.header(*names)
            else:
                for axiom in _statement(tokens):
                    mapper.axiom(axiom)
                yield from mapper.quads()
    yield from mapper.quads(at_end=True)


def _statement(tokens: Tokens) -> Iterator[Node]:
    if tokens.next in _FRAMES:
        yield from _frame(tokens, tokens.take())
    elif tokens.next in _GROUPS:
        head = _GROUPS[tokens.take()]
        _skip_annotations(tokens)
        yield Node(head, descriptions(tokens))
    elif tokens.skip("Import:"):
        yield Node("Import", [tokens.name()])
    elif tokens.skip("Annotations:"):
        yield from (Node("Annotation", pair) for pair in _items(tokens, _annotation))
    elif tokens.skip("Rule:"):
        _skip_annotations(tokens)
        body = [] if tokens.next == "-" else _atoms(tokens)
        tokens.expect("-")
        tokens.expect(">")
        then = [] if tokens.next in _STARTS else _atoms(tokens)
        yield Node("DLSafeRule", [Node("Body", body), Node("Head", then)])
    else:
        raise tokens.unexpected("a frame such as Class:, or a section of the frame above")


def _atoms(tokens: Tokens) -> list[Tree]:
    return [atom for (atom,) in _items(tokens, _atom)]


def _atom(tokens: Tokens) -> list[Tree]:
    predicate = description(tokens)
    tokens.expect("(")
    args = [_argument(tokens)]
    while tokens.skip(","):
        args.append(_argument(tokens))
    tokens.expect(")")
    if isinstance(predicate, str) and (head := _IDENTITIES.get(predicate.lower())):
        return [Node(head, args)]
    heads = "ClassAtom", "ObjectPropertyAtom", "BuiltInAtom"
    return [Node(heads[min(len(args), 3) - 1], [predicate, *args])]


def _argument(tokens: Tokens) -> Tree:
    if not tokens.next.startswith("?"):
        return value(tokens)
    name = tokens.take()[1:]
    return Node("Variable", [f"<urn:swrl#{name}>" if name else tokens.name()])


def _frame(tokens: Tokens, frame: str) -> Iterator[Node]:
    _skip_annotations(tokens)
    subject = description(tokens)
    if isinstance(subject, str) and not subject.startswith("_:"):
        entity = "NamedIndividual" if frame == "Individual:" else frame.removesuffix(":")
        yield Node("Declaration", [Node(entity, [subject])])
    sections = _FRAMES[frame]
    while tokens.next in sections or tokens.next == "Annotations:":
        section = tokens.take()
        if section == "Annotations:":
            for name, text in _items(tokens, _annotation):
                yield Node("AnnotationAssertion", [name, subject, text])
        elif section in ("DisjointUnionOf:", "HasKey:", "SubPropertyChain:"):
            yield _whole_section(tokens, section, sections[section], subject)
        elif section == "Characteristics:":
            for (trait,) in _items(tokens, lambda tokens: [tokens.name()]):
                yield Node(f"{trait}{sections[section]}", [subject])
        elif section == "Facts:":
            for sign, role, other in _items(tokens, _fact):
                yield Node(f"{sign}{sections[section]}", [role, subject, other])
        else:
            for (other,) in _items(tokens, lambda tokens: [description(tokens)]):
                pair = [other, subject] if section in _REVERSED else [subject, other]
                yield Node(sections[section], pair)


def _whole_section(tokens: Tokens, section: str, head: str, subject: Tree) -> Node:
    """A section whose items together make one axiom."""
    _skip_annotations(tokens)
    if section == "DisjointUnionOf:":
        return Node(head, [subject, *descriptions(tokens)])
    roles = [property_expression(tokens)]
    while not (tokens.next.endswith(":") or tokens.next == END):
        if not tokens.skip("o"):
            tokens.skip(",")
        roles.append(property_expression(tokens))
    if section == "HasKey:":
        return Node(head, [subject, *roles])
    return Node(head, [Node("ObjectPropertyChain", roles), subject])


def _items(
    tokens: Tokens, item: Callable[[Tokens], list[Tree]], depth: int = 0
) -> Iterator[list[Tree]]:
    while True:
        _skip_annotations(tokens, depth)
        yield item(tokens)
        if not tokens.skip(","):
            return


def _skip_annotations(tokens: Tokens, depth: int = 0) -> None:
    if depth > MAX_NESTING:
        raise AxiomScoreError(TOO_DEEP)
    while tokens.skip("Annotations:"):
        list(_items(tokens, _annotation, depth + 1))


def _annotation(tokens: Tokens) -> list[Tree]:
    return [tokens.name(), value(tokens)]


def _fact(tokens: Tokens) -> list[Tree]:
    return ["Negative" if tokens.skip("not") else "", property_expression(tokens), value(tokens)]
