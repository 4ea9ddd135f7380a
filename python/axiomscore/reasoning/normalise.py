"""From axioms to the rules of a theory. What is no Horn rule is left out, and noted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations
from typing import Any

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.namespaces import RDF, RDFS, is_datatype
from axiomscore.axioms.terms import (
    BOTTOM_DATA_PROPERTY,
    BOTTOM_PROPERTY,
    NOTHING,
    THING,
    TOP_PROPERTY,
    Axiom,
    Expression,
    Op,
    Term,
)
from axiomscore.axioms.unscored import is_chain
from axiomscore.axioms.vocabulary import Signature
from axiomscore.ontology.data_ranges import space_of
from axiomscore.reasoning.roles import Cause
from axiomscore.reasoning.theory import TOP, Key, Limit, Meet, Theory

_ANY_LITERAL = RDFS + "Literal"
_COUNTED = Op.MIN, Op.MAX, Op.EXACTLY
_AS_OBJECT: dict[Op, Op] = {
    op: Op(op.replace("Data", "Object")) for op in Op if op is not Op.FACETS
}


class Normaliser:
    """A term on the right of an inclusion is *required*, and one on the left *recognised*."""

    def __init__(self, signature: Signature, axioms: Sequence[Axiom]) -> None:
        self.theory = Theory(signature)
        self._roles = self.theory.roles
        self._concepts: dict[tuple[object, ...], int] = {}
        self._datatypes = {x.operands[0]: x.operands[1] for x in axioms if "Definition" in x.kind}
        self._axiom: Cause = None
        for axiom in axioms:
            self.add(axiom)
        self._empty_data_properties(x for x in axioms if x.kind == "DataPropertyRange")

    def add(self, axiom: Axiom) -> None:
        self._axiom = axiom
        try:
            self._read(axiom.kind, axiom.operands)
        except KeyError:  # an unknown term, or the top property
            self._fall_short()

    def note(self, axiom: Axiom) -> None:
        """Keep a characteristic or a data range, for telling what follows, without its rules."""
        theory, (kind, operands) = self.theory, axiom
        if kind in (Kind.TRANSITIVE, Kind.REFLEXIVE, Kind.IRREFLEXIVE, Kind.DATA_RANGE):
            role = self._roles.of(operands[0], kind.is_data)
            theory.trail.append(theory.constraints, (operands[1] if kind.is_data else kind, role))

    def required(self, term: Term) -> int:
        """A concept that lies within the term."""
        if not isinstance(term, Expression):
            return self.theory.classes[str(term)]
        concept = self.theory.new_concept()
        self._require(concept, term, None)
        return concept

    def recognised(self, term: Term) -> int:
        """A concept that holds all that these rules can show to be in the term."""
        theory = self.theory
        if not isinstance(term, Expression):
            return theory.classes[str(term)]
        if term.op is Op.ONE_OF and len(term.args) == 1:
            return self._nominal(term.args[0])
        if term.op not in (Op.AND, Op.OR, Op.ONE_OF, Op.NOT):
            op, count, role, filler = self._restriction(term)
            if op is Op.SELF:
                return self._loop(role)
            if op is Op.MIN and count <= 1:
                return self._having(role, self._filler(role, filler)) if count else TOP
        concept = theory.new_concept()
        self._recognise(term, concept, None)
        return concept

    def _read(self, kind: Kind, args: tuple[Any, ...]) -> None:
        theory, roles, cause, data = self.theory, self._roles, self._axiom, "DataProp" in kind
        self.note(Axiom(kind, args))
        match kind.replace("DataProp", "ObjectProp") if data else kind:
            case "SubClassOf":
                self._include(*args)
            case "EquivalentClasses":
                for left, right in permutations(args, 2):
                    self._include(left, right)
            case "DisjointClasses":
                theory.separate(map(self.recognised, args), cause)
            case "ObjectPropertyDomain":
                self._require(theory.subjects(roles.of(args[0], data)), args[1], cause)
            case "ObjectPropertyRange":
                self._require(TOP, Expression(Op.DATA_ONLY if data else Op.ONLY, args), cause)
            case "SubObjectPropertyOf":
                self._include_role(args[0], args[1], data)
            case "EquivalentObjectProperties":
                for left, right in permutations(args, 2):
                    self._include_role(left, right, data)
            case "DisjointObjectProperties":
                for first, second in combinations([roles.of(x, data) for x in args], 2):
                    theory.trail.append(roles.apart, (first, second, cause))
            case "InverseObjectProperties":
                for left, right in permutations(args):
                    theory.include_role(roles.of(left), roles.of(right) ^ 1, cause)
            case "FunctionalObjectProperty" | "InverseFunctionalObjectProperty":
                role = roles.of(args[0], data) ^ kind.startswith("Inverse")
                theory.trail.append(theory.limits, Limit(TOP, role, TOP, cause))
                theory.trail.append(theory.constraints, (Kind.FUNCTIONAL, role))
            case "SymmetricObjectProperty":
                theory.include_role(role := roles.of(args[0]), role ^ 1, cause)
            case "AsymmetricObjectProperty":
                theory.trail.append(roles.apart, (role := roles.of(args[0]), role ^ 1, cause))
            case "TransitiveObjectProperty":
                roles.chain([role := roles.of(args[0]), role], role, cause)
            case "ReflexiveObjectProperty":
                self._require(TOP, Expression(Op.SELF, args), cause)
            case "IrreflexiveObjectProperty":
                theory.include(self._loop(roles.of(args[0])), theory.bottom, cause)
            case "HasKey":
                keys = [*map(roles.of, args[1].args), *(roles.data[x] for x in args[2].args)]
                theory.keys.append(Key(self.recognised(args[0]), tuple(keys), cause))
            case "ClassAssertion":
                self._require(self._nominal(args[1]), args[0], cause)
            case "DifferentIndividuals":
                theory.separate(map(self._nominal, args), cause)
            case "NegativeObjectPropertyAssertion":
                denied = Expression(Op.DATA_VALUE if data else Op.VALUE, args[::2])
                theory.separate((self._nominal(args[1]), self.recognised(denied)), cause)
            case "DatatypeDefinition":
                pass
            case _:
                self._fall_short()

    def _include(self, left: Term, right: Term) -> None:
        if not (isinstance(left, Expression) and left.op is Op.AND):
            self._require(self.recognised(left), right, self._axiom)
        elif right == NOTHING and len(left.args) == 2:
            self.theory.separate(map(self.recognised, left.args), self._axiom)
        else:
            self._recognise(left, self.required(right), self._axiom)

    def _include_role(self, left: Any, right: Term, data: bool) -> None:
        theory, roles, cause = self.theory, self._roles, self._axiom
        if right == TOP_PROPERTY or left in (BOTTOM_PROPERTY, BOTTOM_DATA_PROPERTY):
            return
        if is_chain(left):
            roles.chain(list(map(roles.of, left.args)), roles.of(right), cause)
        elif right in (BOTTOM_PROPERTY, BOTTOM_DATA_PROPERTY):
            theory.include(theory.subjects(roles.of(left, data)), theory.bottom, cause)
        else:
            theory.include_role(roles.of(left, data), roles.of(right, data), cause)

    def _require(self, owner: int, term: Term, cause: Cause) -> None:
        theory = self.theory
        if not isinstance(term, Expression):
            theory.include(owner, theory.classes[str(term)], cause)
        elif term.op is Op.AND or (term.op is Op.OR and len(term.args) == 1):
            for part in term.args:
                self._require(owner, part, cause)
        elif term.op is Op.NOT:
            theory.separate((owner, self.recognised(term.args[0])), cause or self._axiom)
        elif term.op is Op.ONE_OF and len(term.args) == 1:
            theory.include(owner, self._nominal(term.args[0]), cause)
            theory.limits.append(Limit(self._nominal(term.args[0]), -1, TOP, self._axiom))
            theory.uses["naming"].append((-1, self._axiom))
        elif term.op in (Op.OR, Op.ONE_OF):
            self._fall_short()
        else:
            self._restrict(owner, *self._restriction(term), cause)

    def _restrict(self, owner: int, op: Op, n: int, role: int, filler: Any, cause: Cause) -> None:
        theory, data = self.theory, self._roles.is_data(role)
        if op is Op.SELF:
            theory.include(owner, self._loop(role), cause)
            theory.uses["naming"].append((role, self._axiom))
        elif op is Op.ONLY and data:
            outside = Expression(Op.DATA_NOT, (filler,))
            self._restrict(owner, Op.MAX, 0, role, outside, cause)
        elif op is Op.ONLY:
            self._require(self._having(role ^ 1, owner), filler, cause or self._axiom)
        elif n > 1:
            self._fall_short()
        elif op in (Op.MAX, Op.EXACTLY) and n:
            theory.limits.append(
                limit := Limit(owner, role, self._filler(role, filler), self._axiom)
            )
            if owner == limit.filler == TOP:
                theory.constraints.append((Kind.FUNCTIONAL, role))
        elif op in (Op.MAX, Op.EXACTLY):
            having = self._having(role, self._filler(role, filler))
            if owner == TOP:
                theory.include(having, theory.bottom, cause)
            else:
                theory.separate((owner, having), cause or self._axiom)
        if n and op in (Op.MIN, Op.EXACTLY):
            theory.include(owner, self._successor(role, filler), cause)

    def _successor(self, role: int, filler: Any) -> int:
        theory, data = self.theory, self._roles.is_data(role)
        listed = isinstance(filler, Expression) and filler.op in (Op.ONE_OF, Op.DATA_ONE_OF)
        value = filler.args[0] if listed and len(filler.args) == 1 else None
        theory.uses["successor" if value is None else "naming"].append((role, self._axiom))
        if data and value is None:
            self._fall_short()
            return theory.subjects(role)
        inner = value if data else self.required(filler) if value is None else self._nominal(value)
        if (concept := self._concepts.get((role, inner))) is None:
            concept = self._concepts[role, inner] = theory.new_concept()
            theory.include(concept, theory.subjects(role), None)
            if value is not None:
                theory.values[concept] = role, value
            if isinstance(inner, int):
                theory.successors[concept] = role, inner
        return concept

    def _recognise(self, term: Expression, result: int, cause: Cause) -> None:
        theory = self.theory
        if term.op is Op.AND:
            *others, last = sorted(map(self.recognised, term.args))
            both = others[0] if others else TOP
            for other in others[1:]:
                theory.meets.append(Meet(both, other, both := theory.new_concept(), None))
            theory.meets.append(Meet(both, last, result, cause))
        elif term.op in (Op.OR, Op.ONE_OF):
            for part in map(self.recognised if term.op is Op.OR else self._nominal, term.args):
                theory.include(part, result, cause)
        else:
            self._fall_short()

    def _restriction(self, term: Expression) -> tuple[Op, int, int, Term]:
        """The operator, number, role and filler, with `some` and `value` as `min 1`."""
        op, data = _AS_OBJECT[term.op], term.op.startswith("Data")
        args: Any = term.args if op in _COUNTED else (1, *term.args)
        count, role, *fillers = args
        filler = fillers[0] if fillers else _ANY_LITERAL if data else THING
        if op is Op.VALUE:
            filler = Expression(Op.DATA_ONE_OF if data else Op.ONE_OF, (filler,))
        op = Op.MIN if op in (Op.SOME, Op.VALUE) else op
        return op, count, self._roles.of(role, data), filler

    def _filler(self, role: int, term: Term) -> int:
        if not self._roles.is_data(role):
            return self.recognised(term)
        if term == _ANY_LITERAL:
            return TOP
        term = self._expanded(term)
        if not isinstance(term, str) and not (
            isinstance(term, Expression)
            and (term.op is Op.DATA_ONE_OF or all(isinstance(x, str) for x in term.args))
        ):
            self.theory.uses["naming"].append((role, self._axiom))
        if (term,) not in self._concepts:
            self._concepts[term,] = concept = self.theory.new_concept()
            self.theory.data_ranges[concept] = term
        return self._concepts[term,]

    def _expanded(self, term: Term, depth: int = 0) -> Term:
        """A data range with its defined datatypes spelled out, unless they go in a circle."""
        if isinstance(term, Expression):
            return Expression(term.op, tuple(self._expanded(x, depth) for x in term.args))
        defined = term in self._datatypes and depth < 5
        return self._expanded(self._datatypes[term], depth + 1) if defined else term

    def _having(self, role: int, filler: int) -> int:
        theory = self.theory
        if filler == TOP:
            return theory.subjects(role)
        if not self._roles.is_data(role):
            theory.uses["recognised"].append((role, self._axiom))
        if (role, filler) not in theory.recognised:
            theory.recognised[role, filler] = theory.new_concept()
        if self._roles.is_data(role) and self._axiom:
            theory.ranging[theory.recognised[role, filler]].append(self._axiom)
        return theory.recognised[role, filler]

    def _nominal(self, individual: Term) -> int:
        if individual not in self.theory.nominals:
            self.theory.nominals[str(individual)] = self.theory.new_concept()
        return self.theory.nominals[str(individual)]

    def _loop(self, role: int) -> int:
        theory, role = self.theory, role & ~1
        if role not in theory.loops:
            theory.loops[role] = theory.new_concept()
            for end in (role, role ^ 1):
                theory.include(theory.loops[role], theory.subjects(end), None)
        return theory.loops[role]

    def _fall_short(self) -> None:
        if self._axiom:
            self.theory.partial[self._axiom] = None

    def _empty_data_properties(self, ranges: Iterable[Axiom]) -> None:
        """A value has one space, so two ranges with different ones are disjoint."""
        theory, spaces = self.theory, defaultdict[str, int](self.theory.new_concept)
        for axiom in ranges:
            name, datatype = map(str, axiom.operands)
            plain = is_datatype(datatype) and datatype not in (_ANY_LITERAL, RDF + "PlainLiteral")
            if plain and name in self._roles.data:
                objects = theory.subjects(self._roles.data[name] ^ 1)
                if datatype not in theory.datatypes:
                    theory.datatypes[datatype] = theory.new_concept()
                    theory.include(theory.datatypes[datatype], spaces[space_of(datatype)], None)
                theory.include(objects, theory.datatypes[datatype], axiom)
        theory.separate(spaces.values(), None)
