"""Prints C# for an assembly of many small classes:  generate_types.py COUNT"""

import sys

TYPES_PER_NAMESPACE = 100

for number in range(int(sys.argv[1])):
    print(
        f"namespace Scale.N{number // TYPES_PER_NAMESPACE} {{ public class T{number} {{"
        f" public int Field{number};"
        f" public T{number} Same(T{number} other) {{ return other; }}"
        f" public static int Number() {{ return {number}; }} }} }}"
    )
