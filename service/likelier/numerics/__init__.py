"""Integration, sampling and optimisation, free of any one model."""
