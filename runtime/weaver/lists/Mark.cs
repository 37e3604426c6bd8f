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

    Mark(string name, MemberInfo member, CustomAttributeData attribute) {
      Name = name;
      Member = member;
      Flags = attribute.ConstructorArguments.Sum(argument => Convert.ToInt32(argument.Value));
    }

    /// <summary>One of Names.</summary>
    public string Name { get; }

    public MemberInfo Member { get; }

    /// <summary>The attribute's argument, or 0.</summary>
    public int Flags { get; }

    public bool IsOnType => Member is Type;

    /// <summary>Games also put these attributes on members that are no lists. Reading one of those
    /// could start the game, as the getter of a singleton does.</summary>
    public bool IsOnList {
      get {
        Type held = (Member as FieldInfo)?.FieldType ?? (Member as PropertyInfo)?.PropertyType;
        if (Name == "BlackList")
          return held == typeof(List<List<string>>) || held == typeof(Func<MemberInfo, bool>);
        return held == typeof(Type) || typeof(IEnumerable<Type>).IsAssignableFrom(held);
      }
    }

    /// <summary>It runs none of the assembly's code.</summary>
    public static IEnumerable<Mark> AllIn(Assembly assembly) {
      if (assembly.IsDynamic || assembly.GetReferencedAssemblies().All(name => name.Name != "ZLua"))
        return Enumerable.Empty<Mark>();
      return LoadableTypes(assembly).SelectMany(ItselfAndStatics).SelectMany(On);
    }

    /// <summary>The marked type itself, or those of the list.</summary>
    public IEnumerable<Type> Types() {
      if (Member is Type marked)
        return new[] { marked };
      // A list may name a type by Type.GetType, which gives null for one that is absent.
      return Read(list => list as IEnumerable<Type> ?? new[] { (Type)list })
          .Where(type => type != null && !type.HasElementType && !type.IsGenericParameter &&
                         !WovenNames.IsGenerated(type.ToString()));
    }

    /// <summary>Runs the list's code. A query or a filter runs only as the items are taken, so that
    /// happens here too.</summary>
    public T[] Read<T>(Func<object, IEnumerable<T>> itemsOf) {
      if (Member.DeclaringType.ContainsGenericParameters)
        throw new WeavingException($"the list {this} cannot be read, since its class is generic");
      try {
        object list = Member is FieldInfo field ? field.GetValue(null)
                                                : ((PropertyInfo)Member).GetValue(null);
        return itemsOf(list ?? throw new InvalidOperationException("it is null")).ToArray();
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

    static IEnumerable<MemberInfo> ItselfAndStatics(Type type) {
      return type.GetFields(OwnStatics)
          .Concat<MemberInfo>(type.GetProperties(OwnStatics))
          .Prepend(type);
    }

    static IEnumerable<Mark> On(MemberInfo member) {
      foreach (CustomAttributeData attribute in member.GetCustomAttributesData()) {
        string name = Array.Find(
            Names, known => attribute.AttributeType.FullName == $"XLua.{known}Attribute");
        if (name != null)
          yield return new Mark(name, member, attribute);
      }
    }
  }

}
