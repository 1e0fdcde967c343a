"""Plausible damage to a JSON document."""

import copy

from hypothesis import strategies as st

ODD_VALUES = [None, True, False, 0, 1, 2, 3, -1, 99, 2**53 - 1, 2**70, 1.5, "", " ", "1", "\ud800"]


def places(data):
    """Each (container, key) in `data`, by its path with list indexes left out."""
    found = {}

    def visit(node, path):
        for key in node if isinstance(node, dict) else range(len(node)):
            inner = (*path, key) if isinstance(node, dict) else (*path, "[]")
            found.setdefault(inner, []).append((node, key))
            if isinstance(node[key], dict | list):
                visit(node[key], inner)

    visit(data, ())
    return list(found.values())


def damage(document, donor, rng):
    """Change one place in `document`, often to what `donor`, a valid one, has somewhere."""
    alike = rng.choice(places(document))
    (node, key), (other, other_key) = rng.choice(alike), rng.choice(alike)
    given, given_key = rng.choice(rng.choice(places(donor)))
    match rng.randrange(7):
        case 0:
            del node[key]
        case 1:
            node[key] = rng.choice([*ODD_VALUES, [], {}])
        case 2:
            node[key] = copy.deepcopy(given[given_key])
        case 3:
            node[key], other[other_key] = other[other_key], node[key]
        case 4 if isinstance(node, list):
            node.insert(key, copy.deepcopy(other[other_key]))
        case 5 if type(node[key]) is int:
            node[key] += rng.choice([-1, 1])
        case _:
            field = rng.choice(list(donor["data"]))
            if isinstance(document.get("data"), dict):
                document["data"][field] = copy.deepcopy(donor["data"][field])


json_values = st.recursive(
    st.sampled_from(ODD_VALUES) | st.text() | st.floats(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)
