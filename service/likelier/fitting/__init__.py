"""Fitting models to people's judgments."""
