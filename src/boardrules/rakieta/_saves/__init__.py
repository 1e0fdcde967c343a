"""The saved shape of a state, and what makes one valid."""
