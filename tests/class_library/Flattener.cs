// The inheritance rules, applied to what System.Reflection reports. This shares nothing with the
// builder and never sees a plan.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

// A field, a method, or a property with the accessors that scripts can use.
sealed class Entry {
  public string Name;
  public bool IsStatic;
  public Type Owner;
  public FieldInfo Field;
  public MethodInfo Method, Getter, Setter;
  // A method's: what a derived method must match in order to replace it.
  public string Signature;
  public bool Overrides;

  public bool Hides(Entry other) {
    return Name == other.Name && IsStatic == other.IsStatic &&
           (Method == null || other.Method == null || Signature == other.Signature);
  }
}

static class Flattener {
  public const BindingFlags Declared =
      BindingFlags.Public | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;

  static readonly Dictionary<Type, List<Entry>> classes = new Dictionary<Type, List<Entry>>();
  static readonly Dictionary<Type, bool> stackOnly = new Dictionary<Type, bool>();

  // Nothing settles a collision between unrelated base interfaces here, since the class library
  // has none. One would show up as a difference.
  public static IEnumerable<Entry> Flatten(Type type) {
    if (!type.IsInterface)
      return OfClass(type);
    var inherited = type.GetInterfaces().SelectMany(Own).Where(entry => !entry.IsStatic);
    var all = Own(type).Concat(inherited).ToList();
    return all.Where(entry => !all.Any(other => other.Hides(entry) &&
                                                other.Owner.GetInterfaces().Contains(entry.Owner)));
  }

  public static IEnumerable<ConstructorInfo> Constructors(Type type) {
    if (IsStackOnly(type) || type.BaseType == typeof(MulticastDelegate)) {
      return new ConstructorInfo[0];
    }
    return type.GetConstructors().Where(IsBindable);
  }

  // The declared members that the builder must report as left out.
  public static IEnumerable<MemberInfo> Omitted(Type type) {
    var fields = type.GetFields(Declared).Where(field => !IsOffered(type, field.IsStatic) ||
                                                         !IsBindable(field.FieldType));
    var methods = type.GetMethods(Declared)
                      .Concat<MethodBase>(type.GetConstructors())
                      .Where(method => !IsOffered(type, method.IsStatic) || !IsBindable(method));
    return fields.Concat<MemberInfo>(methods);
  }

  static List<Entry> OfClass(Type type) {
    if (classes.TryGetValue(type, out var known))
      return known;
    var entries = Own(type);
    if (!type.IsValueType && type.BaseType != null) {
      var own = entries.ToLookup(entry => entry.Name);
      foreach (var inherited in OfClass(type.BaseType)) {
        var hider = own[inherited.Name].FirstOrDefault(entry => entry.Hides(inherited));
        if (hider == null) {
          entries.Add(inherited);
        } else if (hider.Overrides) {
          hider.Getter = hider.Getter ?? inherited.Getter;
          hider.Setter = hider.Setter ?? inherited.Setter;
        }
      }
    }
    return classes[type] = entries;
  }

  static List<Entry> Own(Type type) {
    var entries = new List<Entry>();
    var accessors = new HashSet<int>();
    foreach (var property in type.GetProperties(Declared)) {
      if (property.GetIndexParameters().Length > 0)
        continue;
      var both = property.GetAccessors();
      accessors.UnionWith(both.Select(accessor => accessor.MetadataToken));
      var getter = property.GetGetMethod();
      var setter = property.GetSetMethod();
      if (setter != null && IsInitOnly(setter))
        setter = null;
      if ((getter ?? setter) == null || !both.All(IsBindable))
        continue;
      entries.Add(new Entry { Name = property.Name, IsStatic = both[0].IsStatic, Getter = getter,
                              Setter = setter, Overrides = both.Any(IsOverride) });
    }
    foreach (var field in type.GetFields(Declared)) {
      if ((type.IsEnum && !field.IsStatic) || !IsBindable(field.FieldType))
        continue;
      entries.Add(new Entry { Name = field.Name, IsStatic = field.IsStatic, Field = field });
    }
    foreach (var method in type.GetMethods(Declared)) {
      if (accessors.Contains(method.MetadataToken) || !IsBindable(method))
        continue;
      entries.RemoveAll(entry => entry.Method == null && entry.Name == method.Name &&
                                 entry.IsStatic == method.IsStatic);
      entries.Add(new Entry { Name = method.Name, IsStatic = method.IsStatic, Method = method,
                              Signature = SignatureOf(method) });
    }
    entries.RemoveAll(entry => !IsOffered(type, entry.IsStatic));
    foreach (var entry in entries) entry.Owner = type;
    return entries;
  }

  static string SignatureOf(MethodInfo method) {
    var types = method.GetParameters().Select(parameter => parameter.ParameterType);
    if (method.Name == "op_Implicit" || method.Name == "op_Explicit") {
      types = types.Append(method.ReturnType);
    }
    return method.GetGenericArguments().Length + ":" + string.Join(",", types.Select(Identify));
  }

  // Generic parameters count by position, whatever their names.
  static string Identify(Type type) {
    if (type.IsGenericParameter) {
      return (type.DeclaringMethod != null ? "!!" : "!") + type.GenericParameterPosition;
    }
    if (type.HasElementType) {
      return Identify(type.GetElementType()) +
             type.Name.Substring(type.GetElementType().Name.Length);
    }
    if (!type.IsGenericType)
      return type.AssemblyQualifiedName;
    return type.GetGenericTypeDefinition().AssemblyQualifiedName + "<" +
           string.Join(",", type.GetGenericArguments().Select(Identify)) + ">";
  }

  static bool IsOverride(MethodInfo method) => method.IsVirtual &&
                                               !method.Attributes.HasFlag(MethodAttributes.NewSlot);

  static bool IsInitOnly(MethodInfo setter) => setter.ReturnParameter.GetRequiredCustomModifiers()
                                                   .Any(type => type.Name == "IsExternalInit");

  static bool IsOffered(Type type, bool isStatic) => isStatic || !IsStackOnly(type);

  static bool IsBindable(MethodBase method) {
    return !method.CallingConvention.HasFlag(CallingConventions.VarArgs) &&
           method.GetParameters().All(parameter => IsBindable(parameter.ParameterType)) &&
           (method.IsConstructor || IsBindable(((MethodInfo)method).ReturnType));
  }

  static bool IsBindable(Type type) {
    if (type.IsGenericParameter)
      return true;
    if (type.HasElementType)
      return IsBindable(type.GetElementType());
    var definition = type.IsGenericType ? type.GetGenericTypeDefinition() : type;
    return definition.IsVisible && !IsStackOnly(definition) &&
           type.GetGenericArguments().All(IsBindable);
  }

  // Remembered, because reading attributes is slow.
  static bool IsStackOnly(Type type) {
    if (!stackOnly.TryGetValue(type, out var known))
      stackOnly[type] = known = ReadIsStackOnly(type);
    return known;
  }

  static bool ReadIsStackOnly(Type type) {
    return type == typeof(TypedReference) || type == typeof(ArgIterator) ||
           type == typeof(RuntimeArgumentHandle) ||
           (type.IsValueType && !type.IsPrimitive && !type.IsEnum &&
            type.GetCustomAttributesData().Any(attribute => attribute.AttributeType.Name ==
                                                            "IsByRefLikeAttribute"));
  }
}
