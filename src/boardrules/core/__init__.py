"""What every game shares. Internal: the public names are in `boardrules`."""
