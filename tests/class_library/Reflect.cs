// Prints every public type of the given assemblies: a line with its assembly, a line with its name,
// one line for each fact about it, and an empty line. facts.cc prints the same from a plan.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

static class Reflect {
  static readonly Dictionary<MemberInfo, string> described = new Dictionary<MemberInfo, string>();

  static void Main(string[] paths) {
    CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
    using (var output =
               new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false), 1 << 16)) {
      foreach (var assembly in paths.Select(Assembly.LoadFrom)) {
        foreach (var type in assembly.GetExportedTypes()) {
          output.WriteLine(assembly.GetName().Name);
          output.WriteLine(type.FullName);
          foreach (var fact in Facts(type)) output.WriteLine(fact);
          output.WriteLine();
        }
      }
    }
  }

  static IEnumerable<string> Facts(Type type) {
    yield return $"type {Keyword(type)} #{type.MetadataToken}";
    if (type.IsEnum)
      yield return "storage " + Enum.GetUnderlyingType(type).Name;
    if (type.BaseType != null)
      yield return "base " + type.BaseType;
    foreach (var face in type.GetInterfaces()) {
      if ((face.IsGenericType ? face.GetGenericTypeDefinition() : face).IsVisible) {
        yield return "interface " + face;
      }
    }
    foreach (var member in Flattener.Omitted(type)) yield return "omitted " + member.Name;
    foreach (var member in Flattener.Constructors(type)) yield return "new " + Place(type, member);
    foreach (var entry in Flattener.Flatten(type)) yield return Fact(type, entry);
  }

  static string Keyword(Type type) {
    if (type.IsEnum)
      return "enum";
    if (type.IsInterface)
      return "interface";
    if (type.IsValueType)
      return "struct";
    return type.BaseType == typeof(MulticastDelegate) ? "delegate" : "class";
  }

  static string Fact(Type type, Entry entry) {
    var text = (entry.IsStatic ? "static " : "instance ") + entry.Name;
    if (entry.Field != null)
      text += " field " + Place(type, entry.Field);
    if (entry.Method != null)
      text += " method " + Place(type, entry.Method);
    if (entry.Getter != null)
      text += " get " + Place(type, entry.Getter);
    if (entry.Setter != null)
      text += " set " + Place(type, entry.Setter);
    return text;
  }

  static string Place(Type type, MemberInfo member) {
    if (!described.TryGetValue(member, out var text)) {
      text = member is FieldInfo field ? Describe(field) : Describe((MethodBase)member);
      described[member] = text = $"{member.Name} #{member.MetadataToken} {text}";
    }
    return (member.DeclaringType == type ? type.FullName : member.DeclaringType.ToString()) +
           "::" + text;
  }

  static string Describe(FieldInfo field) {
    if (field.IsLiteral)
      return field.FieldType + " = " + Literal(field.GetRawConstantValue());
    return field.FieldType + (field.IsInitOnly ? " readonly" : "");
  }

  static string Describe(MethodBase method) {
    var text = (method is MethodInfo info ? info.ReturnType : typeof(void)).ToString();
    if (method.IsGenericMethod) {
      text += " <" + string.Join<Type>(", ", method.GetGenericArguments()) + ">";
    }
    text += " (" + string.Join(", ", method.GetParameters().Select(Describe)) + ")";
    if (method.IsVirtual && !method.IsFinal && !method.DeclaringType.IsSealed)
      text += " virtual";
    if (method.IsAbstract)
      text += " abstract";
    if (method.IsStatic && method.IsDefined(typeof(ExtensionAttribute), false))
      text += " extension";
    return text;
  }

  static string Describe(ParameterInfo parameter) {
    var type = parameter.ParameterType;
    var text = type + " " + parameter.Name;
    if (type.IsByRef && parameter.IsOut && !parameter.IsIn)
      text += " out";
    if (type.IsArray && parameter.IsDefined(typeof(ParamArrayAttribute), false))
      text += " params";
    if (parameter.IsOptional) {
      text += " = " + Literal(parameter.HasDefaultValue ? parameter.RawDefaultValue : null);
    }
    return text;
  }

  // Floats as their bits and strings in hexadecimal, so that no formatting can blur a difference.
  static string Literal(object value) {
    if (value == null)
      return "null";
    if (value is bool truth)
      return truth ? "true" : "false";
    if (value is char || value is Enum)
      return Convert.ToInt64(value).ToString();
    if (value is float || value is double) {
      return "bits " + (ulong)BitConverter.DoubleToInt64Bits(Convert.ToDouble(value));
    }
    if (value is string text)
      return "utf8 " + BitConverter.ToString(Encoding.UTF8.GetBytes(text));
    return value.ToString();
  }
}
