"""The one error that users see."""

KeyPath = tuple[str | int, ...]


class GpuselError(Exception):
    """Bad input. The message names the cause and the fix."""


class FieldError(GpuselError):
    """Bad input under a known key, so that the reader of a file can add the line."""

    def __init__(self, path: KeyPath, problem: str) -> None:
        super().__init__(path, problem)
        self.path = path
        self.problem = problem

    def __str__(self) -> str:
        return f"{'.'.join(map(str, self.path))}: {self.problem}" if self.path else self.problem


class MissingKeyError(FieldError):
    """A required key is absent."""


class UnknownNameError(GpuselError):
    """A name is not in the catalog."""


class NothingToDraw(GpuselError):
    """The question was sound, and no GPU gives its picture anything to show."""

    def __str__(self) -> str:
        return f"there is nothing to draw: {self.args[0]}"
