"""A Griffe extension for the manual, which shows the `>>>` examples in docstrings as code."""

import re

from griffe import Extension

EXAMPLE = re.compile(r"^>>> .*(\n.+)*", re.MULTILINE)


class FenceExamples(Extension):
    def on_instance(self, *, obj, **_):
        if obj.docstring:
            obj.docstring.value = EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)
