"""Writes random overload sets and calls to them, once in C# and once in Lua.

Each overload returns its own signature, so a compiled call records what mcs chose. A call is left
out if mcs rejects it, if mcs and the standard disagree about it, or if some overload takes it by a
conversion that Lua allows or ranks in its own way. Lua's other two departures cannot arise: no set
inherits overloads, and no literal is one that C# reads as unsigned.
"""

import argparse
import random
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple, Optional

import standard

SET_COUNT = 500
CALLS_PER_SET = 24
MIN_CONTESTED_CALLS = 2000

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
# Types that take an integer from Lua although C# would want a cast.
INTEGER_LIKE_RANGES = {"char": range(2**16), "Color": INTEGER_RANGES["int"]}
VALUE_TYPES = [*INTEGER_RANGES, *INTEGER_LIKE_RANGES, *"float double decimal bool Point Size".split()]
NULLABLE_TYPES = "byte? int? long? double? bool? Point? Color?".split()
TYPES = VALUE_TYPES + NULLABLE_TYPES + standard.REFERENCE_TYPES


class Argument(NamedTuple):
    csharp: str
    lua: str
    type: str
    # The types that it converts to as in C#, and those that Lua reaches or ranks in its own way.
    shared: list
    departing: list


class Overload(NamedTuple):
    types: tuple
    required: int
    params: Optional[str]


def argument(csharp, lua, own_type, others=(), departing=()):
    def with_nullables(types):
        return [name for name in TYPES if name in types or name.rstrip("?") in types]

    shared = [own_type, *standard.WIDER.get(own_type, []), *others, "object"]
    return Argument(csharp, lua, own_type, with_nullables(shared), with_nullables(departing))


def holders(ranges, value):
    return [name for name, values in ranges.items() if value in values]


def integer(value):
    own_type = "int" if value in INTEGER_RANGES["int"] else "long"
    departing = [*holders(INTEGER_LIKE_RANGES, value), "decimal"]
    return argument(str(value), str(value), own_type, holders(INTEGER_RANGES, value), departing)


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
        argument("Color.Green", "green", "Color"),
        NULL,
    ],
]


def random_overload(rng, families):
    def random_type(family):
        return rng.choice(TYPES if rng.random() < 0.1 else rng.choice(family).shared)

    count = len(families) if rng.random() < 0.7 else rng.randint(0, len(families))
    types = [random_type(family) for family in families[:count]]
    params = None
    if rng.random() < 0.25:
        params = types.pop() if types and rng.random() < 0.7 else random_type(families[-1])
    required = rng.randint(0, len(types)) if rng.random() < 0.3 else len(types)
    return Overload(tuple(types), required, params)


def random_set(rng):
    """Returns overloads with distinct signatures, and distinct argument lists to try on them."""
    families = rng.choices(FAMILIES, k=rng.choice([1, 2, 2, 3]))
    overloads = {}
    for _ in range(rng.randint(3, 9)):
        overload = random_overload(rng, families)
        overloads[overload.types, overload.params] = overload
    calls = {}
    for _ in range(CALLS_PER_SET):
        count = len(families) if rng.random() < 0.7 else rng.randint(0, len(families) + 2)
        call = [rng.choice(families[min(i, len(families) - 1)]) for i in range(count)]
        calls[csharp_call(call)] = call
    return list(overloads.values()), list(calls.values())


def form(overload, call):
    """Returns how the overload takes the call; None if Lua could not make it."""
    extra = call[len(overload.types) :]
    if len(call) < overload.required or (extra and not overload.params):
        return None
    expanded = bool(overload.params) and extra != [NULL]
    targets = overload.types[: len(call)] + (overload.params,) * len(extra) * expanded
    if any(name not in given.shared + given.departing for given, name in zip(call, targets)):
        return None
    if extra and not expanded:
        targets += (f"{overload.params}[]",)
    return standard.Form(targets, len(overload.types), expanded, len(call) < len(overload.types))


def candidates(overloads, call):
    return {signature(overload): found for overload in overloads if (found := form(overload, call))}


def departs(overloads, call):
    forms = candidates(overloads, call).values()
    return any(name in given.departing for found in forms for given, name in zip(call, found.targets))


def is_best(chosen, overloads, call):
    rivals = candidates(overloads, call)
    winner = rivals.pop(chosen)
    sources = [given.type for given in call]
    return all(standard.is_better_member(sources, winner, rival) for rival in rivals.values())


def signature(overload):
    parts = [name if i < overload.required else f"[{name}]" for i, name in enumerate(overload.types)]
    return "(" + ", ".join(parts + ([f"params {overload.params}[]"] if overload.params else [])) + ")"


def csharp_call(call):
    return "M(" + ", ".join(given.csharp for given in call) + ")"


def csharp_overload(overload):
    parts = [
        f"{name} p{i}" + ("" if i < overload.required else f" = default({name})")
        for i, name in enumerate(overload.types)
    ]
    if overload.params:
        parts.append(f"params {overload.params}[] rest")
    return f'  public static string M({", ".join(parts)}) => "{signature(overload)}";'


def csharp_source(sets):
    """Returns the source, and for each line that holds a call, which call of which set."""
    lines, places = [], {}
    for number, (overloads, calls) in enumerate(sets):
        lines.append(f"public static class Set{number} {{")
        lines += map(csharp_overload, overloads)
        lines.append("  public static string Chosen(int index) {")
        for index, call in enumerate(calls):
            lines.append(f"    if (index == {index}) return {csharp_call(call)};")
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
        for index, call in enumerate(calls):
            description = f"'{csharp_call(call)} among {' '.join(map(signature, overloads))}'"
            values = [f'"Set{number}"', str(index), description, *(given.lua for given in call)]
            yield f"compare({', '.join(values)})"


def generate(seed, arguments_cs):
    rng = random.Random(seed)
    sets = [random_set(rng) for _ in range(SET_COUNT)]
    sets = [(overloads, [call for call in calls if not departs(overloads, call)]) for overloads, calls in sets]
    with tempfile.TemporaryDirectory() as folder:
        return confirmed_by_standard(accepted_by_mcs(sets, arguments_cs, folder), arguments_cs, folder)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    for name in ("arguments_cs", "compare_lua", "csharp_out", "lua_out"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args()

    sets = generate(options.seed, options.arguments_cs)
    contested = sum(len(candidates(overloads, call)) > 1 for overloads, calls in sets for call in calls)
    if contested < MIN_CONTESTED_CALLS:
        raise SystemExit(f"only {contested} calls have a choice of overloads; raise SET_COUNT")
    options.csharp_out.write_text(csharp_source(sets)[0])
    options.lua_out.write_text(options.compare_lua.read_text().replace("-- CALLS", "\n".join(lua_calls(sets))))


if __name__ == "__main__":
    main()
