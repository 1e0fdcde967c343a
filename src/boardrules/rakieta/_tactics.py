"""How to play well."""

TACTICS = None
