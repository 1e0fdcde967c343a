"""Words for people: messages, names and translation."""
