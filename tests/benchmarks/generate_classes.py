"""Prints C# for the classes that cold.lua uses on IL2CPP:  generate_classes.py COUNT

A Player holds little of the class library, so these stand for a game's own classes. Like a game's
components, they inherit more members than they declare. The numbers of members matter, since a
binding may prepare every member of a type at its first use.
"""

import sys


def print_members(prefix: str, fields: int, properties: int, methods: int) -> None:
    for i in range(fields):
        print(f"    public int {prefix}Field{i};")
    for i in range(properties):
        print(f"    public int {prefix}Property{i} {{ get; set; }}")
    for i in range(methods):
        print(f"    public int {prefix}Method{i}(int a) {{ return a + {i}; }}")


print("namespace Cold {")
print("  public class Base {")
print_members("Base", fields=4, properties=6, methods=20)
print("  }")
for number in range(int(sys.argv[1])):
    print(f"  public class C{number} : Base {{")
    print("    public static int Count;")
    print_members("Own", fields=4, properties=4, methods=12)
    print("  }")
print("}")
