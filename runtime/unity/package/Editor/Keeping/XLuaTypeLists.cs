using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using XLua;

namespace ZMeta.Unity.Editor {

  /// <summary>
  /// The static fields and properties that are marked [LuaCallCSharp] or [ReflectionUse], and hold
  /// a type or a list of types. Only running their code tells which, so the builder cannot.
  /// </summary>
  static class XLuaTypeLists {
    const BindingFlags OwnStatics = BindingFlags.Static | BindingFlags.Public |
                                    BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    /// <summary>The public types in all the lists, with a definition for each closed generic.
    /// Throws, naming the list, if one cannot be read.</summary>
    public static Type[] Evaluate() =>
        AppDomain.CurrentDomain.GetAssemblies()
            .Where(CanUseTheAttributes)
            .SelectMany(LoadableTypes)
            .Where(type => !type.ContainsGenericParameters)
            .SelectMany(type => type.GetFields(OwnStatics)
                                    .Concat<MemberInfo>(type.GetProperties(OwnStatics)))
            .Where(IsMarked)
            .SelectMany(TypesIn)
            // A list may name a type by Type.GetType, which gives null for one that is absent.
            .Where(type => type != null && !type.HasElementType && !type.IsGenericParameter)
            .Select(type => type.IsGenericType ? type.GetGenericTypeDefinition() : type)
            .Where(type => type.IsVisible)
            .Distinct()
            .ToArray();

    static bool CanUseTheAttributes(Assembly assembly) {
      string declaring = typeof(LuaCallCSharpAttribute).Assembly.GetName().Name;
      return !assembly.IsDynamic &&
             assembly.GetReferencedAssemblies().Any(reference => reference.Name == declaring);
    }

    static IEnumerable<Type> LoadableTypes(Assembly assembly) {
      try {
        return assembly.GetTypes();
      } catch (ReflectionTypeLoadException error) {
        return error.Types.Where(type => type != null);
      }
    }

    static bool IsMarked(MemberInfo member) => member.IsDefined(typeof(LuaCallCSharpAttribute),
                                                                inherit: false) ||
                                               member.IsDefined(typeof(ReflectionUseAttribute),
                                                                inherit: false);

    static Type[] TypesIn(MemberInfo list) {
      string name = $"{list.DeclaringType.FullName}.{list.Name}";
      object value;
      try {
        value =
            list is FieldInfo field ? field.GetValue(null) : ((PropertyInfo)list).GetValue(null);
        // A query runs only now, so this can throw too.
        if (value is IEnumerable<Type> types)
          return types.ToArray();
      } catch (Exception error) {
        throw new PlanningException(
            $"reading the list of types {name} threw {error.GetBaseException()}");
      }
      if (value is Type type)
        return new[] { type };
      throw new PlanningException(
          $"{name} is marked [LuaCallCSharp] or [ReflectionUse], so it must hold a Type or an " +
          $"IEnumerable<Type>, but it holds {(value == null ? "null" : $"a {value.GetType()}")}");
    }
  }

}
