"""Bayes's rule on the points (Meder & Mayrhofer 2017, equation 1)."""

import numpy as np

from likelier.models.inquiry import Choice, Inquiry, Model, Trace


def run(inquiry: Inquiry, _: Choice) -> Trace:
    posterior, log_evidence = inquiry.standard
    trace = Trace({}, inquiry.reported(posterior), inquiry.log_joint[:, -1])
    if inquiry.every_step:
        trace.evidence_probability = np.exp(
            np.minimum(log_evidence[:, 1:] - log_evidence[:, :-1], 0)
        )
    return trace


STANDARD = Model(run)
