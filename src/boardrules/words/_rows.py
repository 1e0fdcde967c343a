"""Searching sorted rows where they lie, which keeps a table quick to load and small."""

from bisect import bisect_left

_BYTES_PER_LANDMARK = 512


class SortedRows:
    """Sorted lines of tab-separated fields, the first of which is the key."""

    def __init__(self, lines: bytes) -> None:
        self._text = text = b"\n%s\n" % lines
        marks = range(0, len(text) - 1, _BYTES_PER_LANDMARK)
        starts = [text.rfind(b"\n", 0, mark + 1) for mark in marks]
        self._landmarks = [text[at : text.index(b"\n", at + 1)] for at in starts]
        self._bounds = [0, *starts, len(text)]

    def find(self, key: bytes) -> list[list[bytes]] | None:
        """The fields of each row of `key`, or None if no key even starts so."""
        text, start = self._text, b"\n" + key
        block = bisect_left(self._landmarks, start)
        at = text.find(start, self._bounds[block], self._bounds[block + 1] + len(start))
        if at < 0:
            return None
        start += b"\t"
        rows = []
        while text.startswith(start, at):
            end = text.index(b"\n", at + 1)
            rows.append(text[at + 1 : end].split(b"\t"))
            at = end
        return rows
