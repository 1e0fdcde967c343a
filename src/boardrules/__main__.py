"""`python -m boardrules` is the `boardrules` command."""

from boardrules.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
