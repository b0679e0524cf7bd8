"""The HTTP face of the operations."""
