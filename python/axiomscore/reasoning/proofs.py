"""Why a concept lies under another: the axioms behind it, and the climb in words."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, groupby

from axiomscore.axioms.terms import Axiom, Expression, Op, render
from axiomscore.axioms.vocabulary import local_name
from axiomscore.reasoning.roles import Cause
from axiomscore.reasoning.saturation import Apart, Saturation, Step, Why
from axiomscore.reasoning.theory import TOP, Meet


class Proofs:
    """Each step is the first that saturation took, so no proof goes in a circle."""

    def __init__(self, saturation: Saturation) -> None:
        self._saturation, self._theory = saturation, saturation.theory

    def causes(self, concept: int, goal: int) -> list[Axiom]:
        """From the concept upward."""
        return list(dict.fromkeys(filter(None, chain(*self.proof(concept, goal).values()))))

    def proof(self, concept: int, goal: int) -> dict[tuple[int, int], list[Cause]]:
        """Each (concept, concept above it) that it rests on, with the axioms of that step."""
        found: dict[tuple[int, int], list[Cause]] = {}
        waiting = [(concept, goal)]
        while waiting:
            if (claim := waiting.pop()) not in found:
                found[claim], premises = self._last_step(*claim)
                waiting += reversed(premises)
        return found

    def climb(self, concept: int, goal: int) -> list[int]:
        """The concepts on the way, both ends included."""
        path, waiting = [concept], [goal]
        while waiting:
            why = self.why(path[-1], waiting[-1])
            if isinstance(why, int) and why not in (path[-1], waiting[-1]):
                waiting.append(why)
            else:
                path.append(waiting.pop())
        return [each for each, _ in groupby(path)]

    def why(self, concept: int, goal: int) -> Why:
        if goal in (concept, TOP):
            return []
        for parent, cause in self._theory.parents.get(concept, ()):
            if parent == goal:
                return [cause]
        return self._first(concept, goal)

    def emptiness(self, concept: int) -> str:
        """In words, why a concept can have no member."""
        *path, _ = self.climb(concept, self._theory.bottom)
        why = self.why(path[-1], self._theory.bottom)
        if isinstance(why, Apart):
            return ", but ".join(self.spell(path[:-1] + self.climb(path[-1], x)) for x in why[:2])
        if isinstance(why, Step) and self._theory.role_of(concept) == why.role:
            return self.emptiness(why.successor)
        if isinstance(why, Step):
            filler = self._theory.successors.get(path[-1], (0, TOP))[1]
            if filler and self._saturation.is_empty(filler):
                return f"{self.spell(path)}, which is unsatisfiable"
            return f"{self.spell(path)}, where {self.emptiness(why.successor)}"
        return f"{self.spell(path)}, which can have no member"

    def spell(self, path: Sequence[int]) -> str:
        """Without the anonymous steps."""
        return " -> ".join(name for name, _ in groupby(filter(None, map(self.name, path))))

    def name(self, concept: int) -> str:
        theory, signature = self._theory, self._theory.signature
        if concept < theory.bottom:
            return signature.classes.label(signature.classes.iris[concept])
        if (role := theory.role_of(concept)) is not None:
            return f"{'object' if role & 1 else 'subject'} of {self._label(role)}"
        if concept in self.individuals:
            return local_name(self.individuals[concept])
        for role, loop in theory.loops.items():
            if loop == concept:
                return f"{self._label(role)} relates it to itself"
        for datatype, space in theory.datatypes.items():
            if space == concept:
                return signature.name(datatype)
        role, filler = self._restrictions.get(concept, (None, TOP))
        if role is None or role >= theory.roles.named:
            return ""
        if (
            isinstance(values := theory.data_ranges.get(filler), Expression)
            and values.op is Op.DATA_NOT
        ):
            return (
                f"a value of {self._label(role)} outside {render(values.args[0], signature.name)}"
            )
        if values:
            return f"a value of {self._label(role)} in {render(values, signature.name)}"
        other = self.name(filler) or "something"
        if role & 1:
            return f"object of {self._label(role)} from {other}"
        return f"{self._label(role)} some {other}"

    @cached_property
    def individuals(self) -> dict[int, str]:
        """By their concepts."""
        return {concept: name for name, concept in self._theory.nominals.items()}

    @cached_property
    def _restrictions(self) -> dict[int, tuple[int | None, int]]:
        theory = self._theory
        return {**theory.successors, **{concept: key for key, concept in theory.recognised.items()}}

    def _label(self, role: int) -> str:
        return self._theory.signature.label(self._theory.roles.iris[role >> 1])

    def _first(self, concept: int, goal: int) -> Why:
        return next(why for gained, why in self._saturation.history[concept] if goal in gained)

    def _last_step(self, concept: int, goal: int) -> tuple[list[Cause], list[tuple[int, int]]]:
        why = self.why(concept, goal)
        if isinstance(why, int):
            return [], [(concept, why), (why, goal)]
        if isinstance(why, Meet | Apart):
            return [why.cause], [(concept, why.first), (concept, why.second)]
        if isinstance(why, Step):
            return next(self._steps(why, goal))
        return why, []

    def _steps(self, step: Step, goal: int) -> Iterator[tuple[list[Cause], list[tuple[int, int]]]]:
        roles, (role, successor) = self._theory.roles, step
        for gained, _ in self._saturation.history[successor]:
            for premise in gained:
                for result, whole, used in self._saturation.steps.ways(role, premise):
                    if result == goal and used is None:
                        yield roles.why(role, whole), [(successor, premise)]
                    elif result == goal and used:
                        causes = [*roles.why(role, used.first), *used.causes]
                        yield causes + roles.why(used.whole, whole), [(successor, premise)]
