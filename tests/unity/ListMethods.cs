using System;
using System.Reflection;

// Prints "Type::Name" for each method, constructor and field, public or not, of the named core
// types.
static class ListMethods {
  static void Main(string[] names) {
    foreach (string name in names) {
      foreach (MemberInfo member in Type.GetType(name, true).GetTypeInfo().DeclaredMembers) {
        if (member is MethodBase || member is FieldInfo)
          Console.WriteLine($"{name}::{member.Name}");
      }
    }
  }
}
