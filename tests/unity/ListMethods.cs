using System;
using System.Reflection;

// Prints "Type::Method" for each method and constructor, public or not, of the named core types.
static class ListMethods {
  static void Main(string[] names) {
    foreach (string name in names) {
      foreach (MemberInfo member in Type.GetType(name, true).GetTypeInfo().DeclaredMembers) {
        if (member is MethodBase)
          Console.WriteLine($"{name}::{member.Name}");
      }
    }
  }
}
