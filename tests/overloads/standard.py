"""The C# standard's better-member rule, for the types that generate.py uses.

mcs accepts some calls that the standard finds ambiguous, and decides a few others differently,
mostly among nullable numbers and between two params methods. Its choice counts only where this
rule confirms it.
"""

from typing import NamedTuple

SIGNED = ["sbyte", "short", "int", "long"]
UNSIGNED = ["byte", "ushort", "uint", "ulong"]
REFERENCE_TYPES = "object string Animal Dog Puppy Wolf IPet IPlace".split()
WIDER = {
    **{name: [*SIGNED[i + 1 :], "float", "double"] for i, name in enumerate(SIGNED)},
    **{name: [*SIGNED[i + 1 :], *UNSIGNED[i + 1 :], "float", "double"] for i, name in enumerate(UNSIGNED)},
    "float": ["double"],
    "Dog": ["Animal", "IPet"],
    "Puppy": ["Dog", "Animal", "IPet"],
    "Wolf": ["Animal"],
    "Point": ["IPlace"],
}


class Form(NamedTuple):
    """An overload as it applies to one call."""

    # The type that each argument converts to.
    targets: tuple
    declared_count: int
    expanded: bool
    uses_defaults: bool


def converts(source, target):
    if target in (source, "object"):
        return True
    if source.endswith("[]"):
        return target.endswith("[]") and source[:-2] in REFERENCE_TYPES and converts(source[:-2], target[:-2])
    if source.endswith("?") and not target.endswith("?") and target not in REFERENCE_TYPES:
        return False
    source, target = source.rstrip("?"), target.rstrip("?")
    return source == target or target in WIDER.get(source, [])


def is_better_conversion(source, first, second):
    if source in (first, second):
        return source != second
    if converts(first, second) or converts(second, first):
        return not converts(second, first)
    return first.rstrip("?") in SIGNED and second.rstrip("?") in UNSIGNED


def is_better_member(sources, first, second):
    """Compares two Forms. `sources` holds the arguments' own types."""
    triples = list(zip(sources, first.targets, second.targets))
    if any(is_better_conversion(source, b, a) for source, a, b in triples):
        return False
    if first.targets != second.targets:
        return any(is_better_conversion(*triple) for triple in triples)
    if first.expanded != second.expanded:
        return second.expanded
    if first.expanded and first.declared_count != second.declared_count:
        return first.declared_count > second.declared_count and not first.uses_defaults
    return second.uses_defaults and not first.uses_defaults
