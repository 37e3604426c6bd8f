"""Writes random overload sets and calls to them, once in C# and once in Lua.

Each overload returns its own signature, so a compiled call records what mcs chose. A call is left
out if mcs rejects it, if mcs and the standard disagree about it, or if some overload takes it by a
conversion that Lua allows or ranks in its own way. Lua's other two departures cannot arise: no set
inherits overloads, and no literal is one that C# reads as unsigned.

An enum's constant is an integer in Lua, so it fits numbers and other enums, as a numeral fits any
enum. Such a call is still compared if the way that the argument is written rules those overloads out.
A set has either static methods, or instance methods and extension methods.
"""

import argparse
import random
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple, Optional

import standard

SET_COUNT = 600
CALLS_PER_SET = 24
EXTENDED_SHARE = 0.25

INTEGER_RANGES = {
    "sbyte": range(-(2**7), 2**7),
    "byte": range(2**8),
    "short": range(-(2**15), 2**15),
    "ushort": range(2**16),
    "int": range(-(2**31), 2**31),
    "uint": range(2**32),
    "long": range(-(2**63), 2**63),
    "ulong": range(2**64),
}
ENUM_RANGES = {"Color": INTEGER_RANGES["int"], "Layer": INTEGER_RANGES["byte"]}
# Types that take an integer from Lua although C# would want a cast.
INTEGER_LIKE_RANGES = {"char": range(2**16), **ENUM_RANGES}
FRACTIONAL_TYPES = ["float", "double", "decimal"]
NUMBER_TYPES = [*INTEGER_RANGES, "char", *FRACTIONAL_TYPES]
VALUE_TYPES = [*NUMBER_TYPES, *ENUM_RANGES, "bool", "Point", "Size"]
NULLABLE_TYPES = "byte? int? long? double? bool? Point? Color? Layer?".split()
TYPES = VALUE_TYPES + NULLABLE_TYPES + standard.REFERENCE_TYPES


class Argument(NamedTuple):
    csharp: str
    lua: str
    type: str
    # The types that it converts to as in C#, and those that Lua reaches or ranks in its own way.
    shared: list
    departing: list
    # The types that Lua reaches too, but ranks below all others.
    last_resorts: list
    # For a Lua integer, what it is written as: "number", or the name of an enum.
    written_as: Optional[str]


class Overload(NamedTuple):
    types: tuple
    required: int
    params: Optional[str]
    is_extension: bool


def argument(csharp, lua, own_type, others=(), departing=(), last_resorts=(), written_as=None):
    def with_nullables(types):
        return [name for name in TYPES if name in types or name.rstrip("?") in types]

    shared = [own_type, *standard.WIDER.get(own_type, []), *others, "object"]
    return Argument(csharp, lua, own_type, *map(with_nullables, (shared, departing, last_resorts)), written_as)


def holders(ranges, value):
    return [name for name, values in ranges.items() if value in values]


def integer(value):
    own_type = "int" if value in INTEGER_RANGES["int"] else "long"
    others, departing = holders(INTEGER_RANGES, value), [*holders(INTEGER_LIKE_RANGES, value), "decimal"]
    return argument(str(value), str(value), own_type, others, departing, ["ulong"] * (value < 0), "number")


def constant(csharp, value, lua=None):
    enum = csharp.split(".")[0]
    departing = [name for name in holders(INTEGER_RANGES | INTEGER_LIKE_RANGES, value) if name != enum]
    return argument(csharp, lua or csharp, enum, departing=departing + FRACTIONAL_TYPES, written_as=enum)


def real(value):
    whole = holders(INTEGER_RANGES | INTEGER_LIKE_RANGES, int(value)) if value.is_integer() else []
    return argument(str(value), str(value), "double", departing=["float", "decimal", *whole])


NULL = argument("null", "nil", "null", NULLABLE_TYPES + standard.REFERENCE_TYPES)
# Arguments of one family tend to suit the same overloads.
FAMILIES = [
    [integer(value) for value in (0, 1, -1, 127, 128, 256, -129, 40000, 70000, 2**31 - 1)],
    [integer(value) for value in (7, -(2**31), -(2**31) - 1, 2**32, 2**63 - 1)],
    [real(1.5), real(-0.25), real(2.0), integer(3)],
    [argument('"text"', '"text"', "string"), argument('"1"', '"1"', "string"), NULL],
    [argument("true", "true", "bool"), argument("false", "false", "bool"), NULL],
    [
        argument("new Animal()", "animal", "Animal"),
        argument("new Dog()", "dog", "Dog"),
        argument("new Puppy()", "puppy", "Puppy"),
        argument("new Wolf()", "wolf", "Wolf"),
        NULL,
    ],
    [
        argument("new Point()", "point", "Point"),
        argument("new Size()", "size", "Size"),
        argument("Color.Green", "green", "Color", last_resorts=[*INTEGER_RANGES, *INTEGER_LIKE_RANGES]),
        NULL,
    ],
    [constant("Color.Red", 0), constant("Color.Blue", 2), constant("Layer.Water", 2), integer(0), integer(2)],
    [
        constant("Color.Green | Color.Blue", 3),
        constant("Layer.Ground | Layer.Water | Layer.Sky", 131),
        constant("Layer.Sky", 128, lua="sky"),
        constant("Layer.Ground | Layer.Sky", 129, lua="Layer.Ground | sky"),
        integer(300),
        NULL,
    ],
]


def random_overload(rng, families, is_extension):
    def random_type(family):
        return rng.choice(TYPES if rng.random() < 0.1 else rng.choice(family).shared)

    count = len(families) if rng.random() < 0.7 else rng.randint(0, len(families))
    types = [random_type(family) for family in families[:count]]
    params = None
    if rng.random() < 0.25:
        params = types.pop() if types and rng.random() < 0.7 else random_type(families[-1])
    required = rng.randint(0, len(types)) if rng.random() < 0.3 else len(types)
    return Overload(tuple(types), required, params, is_extension)


def random_set(rng):
    """Returns overloads with distinct signatures, and distinct argument lists to try on them."""
    families = rng.choices(FAMILIES, k=rng.choice([1, 2, 2, 3]))
    count = rng.randint(3, 9)
    member_count = rng.randint(1, count // 2) if rng.random() < EXTENDED_SHARE else count
    overloads = {}
    for i in range(count):
        overload = random_overload(rng, families, is_extension=i >= member_count)
        overloads[overload.types, overload.params, overload.is_extension] = overload
    calls = {}
    for _ in range(CALLS_PER_SET):
        count = len(families) if rng.random() < 0.7 else rng.randint(0, len(families) + 2)
        call = [rng.choice(families[min(i, len(families) - 1)]) for i in range(count)]
        calls[lua_arguments(call)] = call
    return list(overloads.values()), list(calls.values())


def form(overload, call):
    """Returns how the overload takes the call; None if Lua could not make it."""
    extra = call[len(overload.types) :]
    if len(call) < overload.required or (extra and not overload.params):
        return None
    expanded = bool(overload.params) and extra != [NULL]
    targets = overload.types[: len(call)] + (overload.params,) * len(extra) * expanded
    if any(name not in given.shared + given.departing + given.last_resorts for given, name in zip(call, targets)):
        return None
    if extra and not expanded:
        targets += (f"{overload.params}[]",)
    return standard.Form(targets, len(overload.types), expanded, len(call) < len(overload.types))


def is_extended(overloads):
    return any(overload.is_extension for overload in overloads)


def applicable(overloads, call):
    return {overload: found for overload in overloads if (found := form(overload, call))}


def members_first(forms):
    """Extension methods count only if no member applies."""
    return {overload: found for overload, found in forms.items() if not overload.is_extension} or forms


def meaning(type_name):
    """Returns "number" for a type of number, and otherwise the type's name without a `?`."""
    name = type_name.rstrip("?")
    return "number" if name in NUMBER_TYPES else name


def as_written(forms, call):
    """Drops the forms that the wording of the integers rules out.

    A form is faithful if it takes each integer as it is written, or as `object`. Beside a faithful one,
    a form is out if it takes an integer as another enum, or as a number where a faithful one has the enum.
    """
    places = [(i, given.written_as) for i, given in enumerate(call) if given.written_as]
    faithful = members_first(
        {
            overload: found
            for overload, found in forms.items()
            if all(meaning(found.targets[i]) in (written, "object") for i, written in places)
        }
    ).values()

    def is_ruled_out(found, i, written):
        if meaning(found.targets[i]) in (written, "object"):
            return False
        return meaning(found.targets[i]) != "number" or any(meaning(rival.targets[i]) == written for rival in faithful)

    return {
        overload: found
        for overload, found in forms.items()
        if not faithful or not any(is_ruled_out(found, *place) for place in places)
    }


def is_unclear(overloads, call):
    """Whether a constant is of none of the enums that compete with one another, or with a number."""
    # The size of a number does not decide which overloads compete.
    small = [integer(0) if given.written_as == "number" else given for given in call]
    forms = applicable(overloads, small).values()
    for i, given in enumerate(call):
        rivals = {meaning(found.targets[i]) for found in forms} & {"number", "Color", "Layer"}
        if given.written_as not in (None, "number", *rivals) and len(rivals) > 1:
            return True
    return False


def finalists(overloads, call):
    """Returns the forms that Lua ranks."""
    return members_first(as_written(applicable(overloads, call), call))


def candidates(overloads, call):
    """Returns the finalists that C# also considers."""
    return {
        signature(overload): found
        for overload, found in finalists(overloads, call).items()
        if all(name in given.shared or name.endswith("[]") for given, name in zip(call, found.targets))
    }


def departs(overloads, call):
    forms = finalists(overloads, call).values()
    return any(name in given.departing for found in forms for given, name in zip(call, found.targets))


def is_best(chosen, overloads, call):
    rivals = candidates(overloads, call)
    # Lua has no such candidate if C# took a zero for an enum although a number or `object` fits, or
    # an extension although a member applies by a conversion that only Lua has.
    winner = rivals.pop(chosen, None)
    sources = [given.type for given in call]
    return winner and all(standard.is_better_member(sources, winner, rival) for rival in rivals.values())


def signature(overload):
    parts = [name if i < overload.required else f"[{name}]" for i, name in enumerate(overload.types)]
    parts += [f"params {overload.params}[]"] if overload.params else []
    return "(" + ", ".join(["this"] * overload.is_extension + parts) + ")"


def lua_arguments(call):
    return ", ".join(given.lua for given in call)


def csharp_call(call):
    return "M(" + ", ".join(given.csharp for given in call) + ")"


def csharp_overload(overload, modifiers="static ", receiver=()):
    parts = [
        f"{name} p{i}" + ("" if i < overload.required else f" = default({name})")
        for i, name in enumerate(overload.types)
    ]
    if overload.params:
        parts.append(f"params {overload.params}[] rest")
    return f'  public {modifiers}string M({", ".join([*receiver, *parts])}) => "{signature(overload)}";'


def csharp_source(sets):
    """Returns the source, and for each line that holds a call, which call of which set."""
    lines, places = [], {}
    for number, (overloads, calls) in enumerate(sets):
        name = f"Set{number}"
        modifiers, target = ("", f"new {name}().") if is_extended(overloads) else ("static ", "")
        if is_extended(overloads):
            lines.append(f"public static class {name}Extensions {{")
            lines += [csharp_overload(each, receiver=[f"this {name} self"]) for each in overloads if each.is_extension]
            lines.append("}")
        lines.append(f"public {modifiers}class {name} {{")
        lines += [csharp_overload(each, modifiers) for each in overloads if not each.is_extension]
        lines.append("  public static string Chosen(int index) {")
        for index, call in enumerate(calls):
            lines.append(f"    if (index == {index}) return {target}{csharp_call(call)};")
            places[len(lines)] = number, index
        lines += ["    throw new System.ArgumentOutOfRangeException();", "  }", "}"]
    return "\n".join(lines) + "\n", places


def filter_calls(sets, keep):
    """`keep` is given the set's number and the call's index in it."""
    return [
        (overloads, [call for index, call in enumerate(calls) if keep(number, index)])
        for number, (overloads, calls) in enumerate(sets)
    ]


def compile_trial(source, arguments_cs, folder):
    Path(folder, "Trial.cs").write_text(source)
    command = ["mcs", f"-out:{folder}/Trial.exe", f"{folder}/Trial.cs", arguments_cs]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def accepted_by_mcs(sets, arguments_cs, folder):
    source, places = csharp_source(sets)
    errors = compile_trial(source, arguments_cs, folder).stderr
    rejected = {places.get(int(line)) for line in re.findall(r"Trial\.cs\((\d+),\d+\): error", errors)}
    return filter_calls(sets, lambda *place: place not in rejected)


def confirmed_by_standard(sets, arguments_cs, folder):
    source, places = csharp_source(sets)
    prints = "".join(f"System.Console.WriteLine(Set{number}.Chosen({index}));" for number, index in places.values())
    compiled = compile_trial(source + "class Trial { static void Main() {" + prints + "} }", arguments_cs, folder)
    if compiled.returncode:
        raise SystemExit(compiled.stderr)
    output = subprocess.check_output(["mono", f"{folder}/Trial.exe"], text=True)
    choices = dict(zip(places.values(), output.splitlines()))

    def keep(number, index):
        overloads, calls = sets[number]
        return is_best(choices[number, index], overloads, calls[index])

    return filter_calls(sets, keep)


def lua_calls(sets):
    for number, (overloads, calls) in enumerate(sets):
        method = "Set():M" if is_extended(overloads) else "Set.M"
        if is_extended(overloads):
            yield f"zlua.use_extensions(Overloads.Set{number}Extensions)"
        for index, call in enumerate(calls):
            description = f"'{csharp_call(call)} among {' '.join(map(signature, overloads))}'"
            function = f"function(Set) return {method}({lua_arguments(call)}) end"
            test = "refuse" if is_unclear(overloads, call) else "compare"
            yield f'{test}("Set{number}", {index}, {description}, {function})'


def generate(seed, arguments_cs):
    rng = random.Random(seed)
    sets = [random_set(rng) for _ in range(SET_COUNT)]
    sets = [(overloads, [call for call in calls if not departs(overloads, call)]) for overloads, calls in sets]
    with tempfile.TemporaryDirectory() as folder:
        return confirmed_by_standard(accepted_by_mcs(sets, arguments_cs, folder), arguments_cs, folder)


def count_choices(sets):
    """Returns, for each kind of choice, how many calls make it and how many must."""
    ranked = by_writing = member_wins = extension_wins = 0
    for overloads, calls in sets:
        for call in calls:
            forms = applicable(overloads, call)
            takes_extension = is_extended(finalists(overloads, call))
            ranked += len(candidates(overloads, call)) > 1
            by_writing += as_written(forms, call) != forms
            member_wins += is_extended(forms) and not takes_extension
            extension_wins += takes_extension
    return {
        "have a choice of overloads": (ranked, 2000),
        "choose by the way that an argument is written": (by_writing, 700),
        "prefer a member to an extension method": (member_wins, 400),
        "pass over the members for an extension method": (extension_wins, 400),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    for name in ("arguments_cs", "compare_lua", "csharp_out", "lua_out"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args()

    sets = generate(options.seed, options.arguments_cs)
    for choice, (count, minimum) in count_choices(sets).items():
        if count < minimum:
            raise SystemExit(f"only {count} calls {choice}; raise SET_COUNT")
    options.csharp_out.write_text(csharp_source(sets)[0])
    options.lua_out.write_text(options.compare_lua.read_text().replace("-- CALLS", "\n".join(lua_calls(sets))))


if __name__ == "__main__":
    main()
