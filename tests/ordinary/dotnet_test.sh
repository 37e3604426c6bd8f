#!/usr/bin/env bash
# Plans the libraries of a .NET SDK, and what its compiler makes of Modern.cs:  dotnet_test.sh ROOT
# shellcheck source=tests/ordinary/plans.sh
source tests/ordinary/plans.sh
dotnet=$1
runtime=$(echo "$dotnet"/shared/Microsoft.NETCore.App/*)
references=$(echo "$dotnet"/packs/Microsoft.NETCore.App.Ref/*/ref/net*)
sdk=$(echo "$dotnet"/sdk/*)

for library in "$runtime" "$references"; do
  accepts "$library"
  shows System.Runtime System.Int128 'System.Int128 Parse(System.String s)'
  shows netstandard System.String 'System.String Substring('
done
accepts "$sdk/ref/netstandard.dll"
accepts "$dotnet"/packs/Microsoft.AspNetCore.App.Ref/*/ref/net* -r "$references"
accepts "$sdk/Roslyn/bincore" -r "$runtime"
accepts "$sdk/FSharp" -r "$runtime" -r "$sdk"

export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
for option in -debug:embedded -optimize -refonly -platform:arm64; do
  "$dotnet/dotnet" "$sdk/Roslyn/bincore/csc.dll" -nologo -target:library -unsafe "$option" \
    "-r:$references"/System.{Runtime,Collections,Runtime.InteropServices}.dll \
    "-out:$TEST_TMPDIR/Modern.dll" tests/ordinary/Modern.cs
  accepts "$TEST_TMPDIR/Modern.dll" -r "$references"
  diff "$omissions" - <<'END'
left out of Modern: Modern.Calls.Exported(): it is [UnmanagedCallersOnly]
left out of Modern: Modern.Calls.Sum(System.ReadOnlySpan`1[System.Int32]): it uses the ref struct System.ReadOnlySpan`1
left out of Modern: Modern.Cursor.Place: it needs an instance of the ref struct Modern.Cursor
left out of Modern: Modern.Cursor.Read(): it needs an instance of the ref struct Modern.Cursor
left out of Modern: Modern.IGreeter`1.Make(): it is a static abstract or virtual member of an interface
END
  shows Modern Modern.Cursor StackOnly 'System.Int32 Limit'
  shows Modern 'Modern.IGreeter`1' 'System.Int32 Count()' 'System.String Greet()'
  shows Modern Modern.Person 'Age { get; }' 'Nickname { get; set; }' 'Modern.Person Make()'
  shows Modern Modern.Pair 'System.IntPtr Right { get; }'
  shows Modern Modern.Calls 'System.IntPtr Managed' 'Native(System.IntPtr callee)' \
    'Look(in Modern.Pair first, in System.Int32 second)' 'Sum(params System.Int32[] numbers)' \
    'Bounds(System.UIntPtr size = 4)' 'Take[T](T value)'
  shows Modern Modern.MoreCalls 'Modern.MoreCalls Copy()'
  shows Modern Modern.Extensions 'IsOlderThan(this Modern.Person person, System.Int32 age)'
done
