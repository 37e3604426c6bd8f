using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace ZMeta.Weaver {

  /// <summary>One of xLua's attributes, on a type or on a static field or property.</summary>
  sealed class Mark {
    const BindingFlags OwnStatics = BindingFlags.Static | BindingFlags.Public |
                                    BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
    static readonly string[] Names = { "LuaCallCSharp", "ReflectionUse", "CSharpCallLua", "Hotfix",
                                       "BlackList" };

    /// <summary>One of Names.</summary>
    public string Name { get; private set; }

    public MemberInfo Member { get; private set; }

    /// <summary>The attribute's argument, or 0.</summary>
    public int Flags { get; private set; }

    public bool IsOnList => !(Member is Type);

    /// <summary>It runs none of the assembly's code.</summary>
    public static IEnumerable<Mark> AllIn(Assembly assembly) {
      if (assembly.IsDynamic || assembly.GetReferencedAssemblies().All(name => name.Name != "ZLua"))
        return Enumerable.Empty<Mark>();
      return LoadableTypes(assembly).SelectMany(MembersOf).SelectMany(On).Where(IsRead);
    }

    /// <summary>The marked type itself, or those of the list.</summary>
    public Type[] Types() {
      if (Member is Type marked)
        return new[] { marked };
      return Read(value =>
                      value is Type type ? new[] { type } : (value as IEnumerable<Type>)?.ToArray(),
                  "a Type or an IEnumerable<Type>")
          // A list may name a type by Type.GetType, which gives null for one that is absent.
          .Where(type => type != null && !type.HasElementType && !type.IsGenericParameter)
          .Where(type => !WovenNames.IsGenerated(type.ToString()))
          .ToArray();
    }

    /// <summary>Runs the list's code, and then <paramref name="take"/> on its value. That gives
    /// null for a value that is not <paramref name="expected"/>.</summary>
    public T Read<T>(Func<object, T> take, string expected)
        where T : class {
      object value = null;
      T taken = Run(() => take(value = Member is FieldInfo field
                                           ? field.GetValue(null)
                                           : ((PropertyInfo)Member).GetValue(null)));
      return taken ?? throw new WeavingException(
                          $"{this} is marked [{Name}], so it must hold {expected}, but it holds " +
                          (value == null ? "null" : $"a {value.GetType()}"));
    }

    /// <summary>For anything that may run the list's code, as a query or a filter does.</summary>
    public T Run<T>(Func<T> code) {
      try {
        return code();
      } catch (Exception error) {
        throw new WeavingException($"reading the list {this} threw {error.GetBaseException()}");
      }
    }

    public override string ToString() => $"{Member.DeclaringType.FullName}.{Member.Name}";

    static IEnumerable<Type> LoadableTypes(Assembly assembly) {
      try {
        return assembly.GetTypes();
      } catch (ReflectionTypeLoadException error) {
        return error.Types.Where(type => type != null);
      }
    }

    static IEnumerable<MemberInfo> MembersOf(Type type) {
      var itself = new MemberInfo[] { type };
      return type.ContainsGenericParameters
                 ? itself
                 : itself.Concat(type.GetFields(OwnStatics)).Concat(type.GetProperties(OwnStatics));
    }

    static IEnumerable<Mark> On(MemberInfo member) {
      return from attribute in member
                 .GetCustomAttributesData() from name in Names
             where attribute.AttributeType.FullName == $"XLua.{name}Attribute" select new Mark {
        Name = name, Member = member,
        Flags = attribute.ConstructorArguments.Select(
            argument => Convert.ToInt32(argument.Value)).FirstOrDefault() };
    }

    // On any other member, [BlackList] hides that member, which the builder sees for itself.
    static bool IsRead(Mark mark) {
      Type held =
          (mark.Member as FieldInfo)?.FieldType ?? (mark.Member as PropertyInfo)?.PropertyType;
      return mark.Name != "BlackList" || held == typeof(Func<MemberInfo, bool>) ||
             typeof(IEnumerable<IEnumerable<string>>).IsAssignableFrom(held);
    }
  }

}
