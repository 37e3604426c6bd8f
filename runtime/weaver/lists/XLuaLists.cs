using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Xml.Linq;

namespace ZMeta.Weaver {

  /// <summary>
  /// What the static lists of xLua's configuration hold. Only running their code tells that, so the
  /// builder and the weaver are given the result.
  /// </summary>
  public sealed class XLuaLists {
    readonly Mark[] marks;
    readonly Lazy<string[]> weavable;
    readonly List<KeyValuePair<Type, XElement>> rules = new List<KeyValuePair<Type, XElement>>();

    /// <summary>Runs the lists. It throws WeavingException if one cannot be read.</summary>
    /// <param name="weavable">Gives the names of the assemblies that can be woven, if any list
    /// needs them. The first takes the bridges that belong in no other.</param>
    public XLuaLists(Assembly[] assemblies, Func<IEnumerable<string>> weavable,
                     Action<string> warn) {
      this.weavable = new Lazy<string[]>(() => weavable().Where(name => name != "ZLua").ToArray());
      var all = assemblies.OrderBy(NameOf, StringComparer.Ordinal).SelectMany(Mark.AllIn).ToArray();
      marks = Array.FindAll(all, mark => mark.IsOnType ? mark.Name != "BlackList" : mark.IsOnList);
      foreach (Mark mark in all.Where(mark => !mark.IsOnType)) {
        Type owner = mark.Member.DeclaringType;
        AddRule(owner, "Evaluated", mark.Member.Name);
        // xLua looks only in static classes. [BlackList] on what is no list hides that member.
        if (!mark.IsOnList && mark.Name != "BlackList" && owner.IsAbstract && owner.IsSealed)
          warn($"[{mark.Name}] on {mark} does nothing, since that is no Type or IEnumerable<Type>");
      }
      Type[] exposed = Marked("LuaCallCSharp", "ReflectionUse").Select(pair => pair.Key).ToArray();
      foreach (Type type in exposed) AddRule(type, "LuaCallCSharp");
      Hide(new BlackList(assemblies, exposed, warn));
      OrderFixes();
      OrderBridges();
    }

    public Orders Orders { get; } = new Orders();

    /// <summary>The text of a rule file for <c>zmeta build</c>.</summary>
    /// <param name="mvidOf">If given, the file serves only the builds that have these
    /// MVIDs.</param>
    public string Rules(Func<Assembly, Guid> mvidOf = null) {
      foreach (var rule in rules.Where(rule => rule.Value.Name == "Evaluated"))
        rule.Value.SetAttributeValue("mvid", mvidOf?.Invoke(rule.Key.Assembly));
      var assemblies = Sorted(rules, rule => NameOf(rule.Key.Assembly)).Select(assembly => {
        var types = Sorted(assembly, rule => rule.Key.FullName).Select(type => {
          var own = Sorted(type.Select(rule => rule.Value), rule => rule.ToString());
          return new XElement("Type", new XAttribute("fullName", type.Key),
                              own.Select(equal => equal.First()));
        });
        return new XElement("Assembly", new XAttribute("name", assembly.Key), types);
      });
      return new XElement("XLuaLists", new XAttribute("version", 1), assemblies) + "\n";
    }

    // Each type is paired with the first mark that names it.
    KeyValuePair<Type, Mark>[] Marked(params string[] names) {
      return marks.Where(mark => names.Contains(mark.Name))
          .SelectMany(mark => mark.Types(),
                      (mark, type) => new KeyValuePair<Type, Mark>(type, mark))
          .GroupBy(pair => pair.Key, (type, pairs) => pairs.First())
          .ToArray();
    }

    void Hide(BlackList blackList) {
      foreach (Mark list in marks.Where(mark => mark.Name == "BlackList")) {
        foreach (MemberInfo member in blackList.MembersOf(list)) {
          string signature = member is MethodBase method
                                 ? $"({string.Join(",", BlackList.ParametersOf(method))})"
                                 : null;
          AddRule(member.DeclaringType, "BlackList", member.Name, signature);
        }
      }
    }

    // A list often takes in a whole namespace, with its enums, delegates and interfaces.
    void OrderFixes() {
      var fixable = Marked("Hotfix").Where(pair => pair.Value.IsOnList && IsWeavable(pair.Key) &&
                                                   !pair.Key.IsInterface && !pair.Key.IsEnum &&
                                                   !pair.Key.IsSubclassOf(typeof(Delegate)));
      foreach (var named in fixable.GroupBy(pair => DefinitionOf(pair.Key)))
        Orders.AddFixable(named.Key, named.First().Value.Flags);
    }

    // Delegates need nothing, and an interface that is marked itself needs no order.
    void OrderBridges() {
      foreach (var pair in Marked("CSharpCallLua")) {
        Type contract = pair.Key;
        if (!pair.Value.IsOnList || !contract.IsInterface || !contract.IsVisible ||
            contract.ContainsGenericParameters) {
          continue;
        }
        // An interface's own assembly may not know the types that close it.
        string home =
            new[] { contract.IsGenericType ? null : contract, pair.Value.Member.DeclaringType }
                .Where(type => type != null && IsWeavable(type))
                .Select(type => NameOf(type.Assembly))
                .Concat(weavable.Value)
                .FirstOrDefault();
        if (home != null)
          Orders.AddBridge(home, contract);
      }
    }

    void AddRule(Type type, string kind, string name = null, string signature = null) {
      var rule = new XElement(kind);
      rule.SetAttributeValue("name", name);
      rule.SetAttributeValue("signature", signature);
      rules.Add(new KeyValuePair<Type, XElement>(DefinitionOf(type), rule));
    }

    bool IsWeavable(Type type) => weavable.Value.Contains(NameOf(type.Assembly));

    static Type DefinitionOf(Type type) => type.IsGenericType ? type.GetGenericTypeDefinition()
                                                              : type;

    static string NameOf(Assembly assembly) => assembly.GetName().Name;

    static IEnumerable<IGrouping<string, T>> Sorted<T>(IEnumerable<T> items, Func<T, string> key) {
      return items.GroupBy(key).OrderBy(group => group.Key, StringComparer.Ordinal);
    }
  }

}
