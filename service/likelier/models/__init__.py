"""The models of diagnosis, one to a file."""
