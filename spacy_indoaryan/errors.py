"""The one error that users are shown without a traceback."""

from pathlib import Path


class InputError(ValueError):
    """Something is wrong with what the user gave; the message says what and where."""

    def __init__(self, problem: str, path: Path | str | None = None, line: int | None = None):
        place = ":".join(str(part) for part in (path, line) if part is not None)
        super().__init__(f"{place}: {problem}" if place else problem)
        self.problem, self.line = problem, line


def check_format(found: object, known: int, path: Path | str) -> None:
    if found != known:
        raise InputError(f"format {found} needs a newer spacy_indoaryan", path)
