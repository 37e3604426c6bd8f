using System;
using System.Collections.Generic;
using System.Linq;
using XLua;

// An Editor script of a game that was written for xLua. Each define adds a faulty list.
static class TypeLists {
  [LuaCallCSharp]
  public static List<Type> Field =
      new List<Type> { typeof(Shop), typeof(Stack<int>), null, typeof(int[]) };

  [ReflectionUse]
  static IEnumerable<Type> Query =>
      from name in new[] { "System.Version", "System.RuntimeType" } select Type.GetType(name);

  [ReflectionUse]
  public static readonly Type Single = typeof(Random);

  [LuaCallCSharp]
  public static Type[] OnlyInTheEditor = { typeof(UnityEditor.BuildTarget) };

  [CSharpCallLua]
  public static Type[] OtherAttribute = { typeof(Guid) };

#if THROWING_GETTER
  [LuaCallCSharp]
  static List<Type> Faulty => throw new InvalidOperationException("no such assembly");
#elif THROWING_QUERY
  [LuaCallCSharp]
  static IEnumerable<Type> Faulty => new[] { "Gone" }.Select(name => Type.GetType(name, true));
#elif NULL
  [LuaCallCSharp]
  public static Type[] Faulty = null;
#endif
}
