"""Games at the keyboard: `boardrules play` and `boardrules replay`."""
