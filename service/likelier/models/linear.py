"""Tallying and weighted adding (Meder & Mayrhofer 2017, section 6.1): a mean of cues' weights."""

from collections.abc import Callable

import numpy as np

from likelier.core.arrays import Flags, Floats, softmax
from likelier.models.inquiry import Choice, Inquiry, Model, Trace

# Logs this close are the same number, reached by different roundings.
_TIE = 1e-12


def prior_is_cue(inquiry: Inquiry) -> Flags:
    return ~_tied(inquiry.log_terms[:, 0])


def _tied(logs: Floats) -> Flags:
    tied: Flags = np.abs(logs[..., 0] - logs[..., 1]) <= _TIE
    return tied


def _votes(inquiry: Inquiry) -> tuple[Floats, Flags]:
    """Equation 8: a cue goes whole to the cause that it favours, and a tie is no cue."""
    terms = inquiry.log_terms
    return (terms > terms[..., ::-1]).astype(np.float64), ~_tied(terms)


def _likelihood_shares(inquiry: Inquiry) -> tuple[Floats, Flags]:
    """Equation 9: a cue is split between the causes as its likelihoods are."""
    counted = np.ones(inquiry.log_terms.shape[:2], bool)
    counted[:, 0] = prior_is_cue(inquiry)
    return softmax(inquiry.log_terms), counted


def _averaging(cues: Callable[[Inquiry], tuple[Floats, Flags]]) -> Model:
    def run(inquiry: Inquiry, _: Choice) -> Trace:
        weights, counted = cues(inquiry)
        number = counted.cumsum(1)[..., None]
        mean = (weights * counted[..., None]).cumsum(1) / number
        return Trace({}, inquiry.reported(np.where(number > 0, mean, 0.5)))

    return Model(run, two_causes_only=True)


TALLY = _averaging(_votes)
LIKELIHOOD_WADD = _averaging(_likelihood_shares)
