using System;
using System.Reflection;

// Prints "Type" for each core type that the given assemblies refer to, and "Type::Name" for each
// member of one, with types spelt as in a link.xml.
static class ListReferences {
  const int FirstTypeRef = 0x01000001, FirstMemberRef = 0x0A000001;

  static void Main(string[] files) {
    foreach (string file in files) {
      Module module = Assembly.LoadFrom(file).ManifestModule;
      PrintTable(module, FirstTypeRef);
      PrintTable(module, FirstMemberRef);
    }
  }

  // Reflection tells a table's length only by refusing the row after its last.
  static void PrintTable(Module module, int token) {
    for (;; ++token) {
      MemberInfo member;
      try {
        member = module.ResolveMember(token);
      } catch (ArgumentOutOfRangeException) {
        return;
      }
      Type type = member as Type ?? member.DeclaringType;
      if (type.IsGenericType)
        type = type.GetGenericTypeDefinition();
      if (type.Assembly == typeof(object).Assembly)
        Console.WriteLine(type.FullName.Replace('+', '/') +
                          (member is Type ? "" : "::" + member.Name));
    }
  }
}
