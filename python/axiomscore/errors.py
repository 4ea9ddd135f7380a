"""The one error type that users see."""


class AxiomScoreError(ValueError):
    """Bad input or an impossible request. Reads as ``file:line: cause``."""

    def __init__(self, cause: str, file: object = None, line: int | None = None) -> None:
        if file is not None:
            place = f"{file}:{line}: " if line else f"{file}: "
        else:
            place = f"line {line}: " if line else ""
        super().__init__(place + cause)
        self.cause = cause
        self.file = file
        self.line = line

    def at(self, file: object, line: int | None = None) -> "AxiomScoreError":
        """The same error, placed in a file."""
        return type(self)(self.cause, file, line)
