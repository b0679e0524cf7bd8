"""Lexicons, and the reading of a probability value."""
