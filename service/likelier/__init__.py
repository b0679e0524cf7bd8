"""Bayesian reasoning from vague words."""

__version__ = "0.1.0"
