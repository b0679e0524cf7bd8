"""What an operation may use besides its request."""

from collections.abc import Callable
from dataclasses import dataclass, field

from likelier.core.errors import Remark
from likelier.core.limits import Budget
from likelier.models.inquiry import Memo
from likelier.phrases.listing import Listing


@dataclass(slots=True)
class Context:
    budget: Budget
    memo: Memo
    # The mounted tables: all of them, or at least the one with the given name.
    tables: Callable[[str | None], dict[str, Listing]]
    upload: bytes | None = None
    warnings: list[Remark] = field(default_factory=list)
