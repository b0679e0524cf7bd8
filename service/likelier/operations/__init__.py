"""One plain function for each endpoint: a validated request in, a dict out."""
