"""Refusals and warnings, each located in the request."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

MOST_REMARKS = 100


@dataclass(frozen=True, slots=True)
class Remark:
    """An error or a warning. `row` and `column` place it in the file that `pointer` names."""

    pointer: str
    code: str
    detail: str
    row: int | None = None
    column: str | None = None

    def in_cell(self, row: int, column: str | None = None) -> "Remark":
        place = f"Row {row}" if column is None else f"Row {row}, column {quoted(column)}"
        return replace(self, detail=f"{place}: {self.detail}", row=row, column=column)

    def as_json(self) -> dict[str, Any]:
        remark: dict[str, Any] = {"pointer": self.pointer, "code": self.code, "detail": self.detail}
        if self.row is not None:
            remark["row"] = self.row
        if self.column is not None:
            remark["column"] = self.column
        return remark


class RequestError(Exception):
    """A request that the caller can mend."""

    def __init__(self, errors: Iterable[Remark], status: int = 422) -> None:
        super().__init__()
        self.errors = list(islice(errors, MOST_REMARKS))
        self.status = status

    def under(self, prefix: str) -> list[Remark]:
        """The errors, with pointers that were relative to `prefix` made whole."""
        return [replace(error, pointer=prefix + error.pointer) for error in self.errors]


def refusal(pointer: str, code: str, detail: str, status: int = 422) -> RequestError:
    return RequestError([Remark(pointer, code, detail)], status)


def refuse_any(errors: Iterable[Remark]) -> None:
    error = RequestError(errors)
    if error.errors:
        raise error


def pointer_to(*path: object) -> str:
    """An RFC 6901 JSON Pointer."""
    return "".join("/" + str(part)[:1000].replace("~", "~0").replace("/", "~1") for part in path)


def quoted(text: object) -> str:
    """A caller's text, short enough to stand in a message."""
    text = str(text)
    return f'"{text}"' if len(text) <= 60 else f'"{text[:60]}…"'
