"""The further methods for an editor, which sends its ontology and then the changes to it."""

from axiomscore.gateway.answers import listing, texts, without_flags
from axiomscore.gateway.service import Service
from axiomscore.gateway.wire import Methods
from axiomscore.operations.editor import Editor
from axiomscore.operations.workspace import Workspace

_LISTED = (
    *("edit", "refresh", "prepare", "train", "candidates", "review", "definitions"),
    *("objection", "rejected", "take_back"),
)


class EditorService(Service):
    def __init__(self, editor: Editor) -> None:
        super().__init__(None)
        self._editor = editor

    def methods(self) -> Methods:
        return {**super().methods(), **{name: getattr(self, name) for name in _LISTED}}

    @property
    def workspace(self) -> Workspace:
        return self._editor.latest

    def edit(self, number: int, is_imported: bool, added: str, removed: str) -> bytes:
        self._editor.edit(number, is_imported, texts(added), texts(removed))
        return b""

    def refresh(self, number: int, iri: str) -> bytes:
        self._editor.refresh(number, iri)
        return b""

    def prepare(self) -> bytes:
        self._editor.prepare()
        return b""

    def train(self) -> bytes:
        return without_flags(self._editor.train()).encode()

    def candidates(
        self, iri: str, label: str, definition: str, long_shots: bool, hurry: bool
    ) -> bytes:
        found = self._editor.candidates(iri, label, definition, long_shots, hurry)
        return listing(self.workspace, found)

    def review(self, search: bool) -> bytes:
        found, is_due = self._editor.findings(search)
        return listing(self.workspace, found, searchIsDue=is_due)

    def definitions(self, iri: str) -> bytes:
        return listing(self.workspace, self._editor.definitions(iri))

    def objection(self, add: str, remove: str) -> bytes:
        why = self._editor.objection(texts(add), texts(remove))
        return without_flags(why).encode(errors="replace")

    def reject(self, axioms: str) -> bytes:
        self._editor.reject(texts(axioms))
        return b""

    def rejected(self) -> bytes:
        return listing(self.workspace, self._editor.rejected())

    def take_back(self, axioms: str) -> bytes:
        self._editor.take_back(texts(axioms))
        return b""
