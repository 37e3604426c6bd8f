// The floor of the builder: only listing what it plans, by reflection.  ListMembers.exe ASSEMBLY...
using System;
using System.Reflection;

static class ListMembers {
  const BindingFlags Flattened = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static |
                                 BindingFlags.FlattenHierarchy;

  static void Main(string[] files) {
    int types = 0, members = 0;
    foreach (string file in files) {
      foreach (Type type in Assembly.LoadFrom(file).GetExportedTypes()) {
        types++;
        members += type.GetMembers(Flattened).Length;
      }
    }
    Console.WriteLine($"types {types} members {members}");
  }
}
