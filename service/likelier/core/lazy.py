"""A cached property without the lock that, in Python 3.11, all instances share.

With that lock, a small request would wait for a large one's arrays.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")


class lazy(Generic[Result]):  # noqa: N801
    def __init__(self, compute: Callable[[Any], Result]) -> None:
        self._compute = compute

    def __get__(self, instance: object, _: type | None = None) -> Result:
        result = instance.__dict__[self._compute.__name__] = self._compute(instance)
        return result
