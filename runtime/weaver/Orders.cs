using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Xml.Linq;

namespace ZMeta.Weaver {

  /// <summary>
  /// What xLua's lists ask to be woven into each assembly. It is XML, since Unity weaves in another
  /// process than the one that can evaluate lists.
  /// </summary>
  public sealed class Orders {
    readonly XElement root;

    public Orders() : this(new XElement("Orders")) {}

    Orders(XElement root) => this.root = root;

    /// <summary>A file that is absent holds no orders.</summary>
    public static Orders Load(string path) {
      return File.Exists(path) ? new Orders(XElement.Parse(File.ReadAllText(path))) : new Orders();
    }

    public override string ToString() => root.ToString();

    public void AddFixable(Type type, int flags) {
      Add(type.Assembly.GetName().Name,
          new XElement("Fixable", new XAttribute("type", type.FullName),
                       new XAttribute("flags", flags)));
    }

    public void AddBridge(string assembly, Type contract) {
      Add(assembly,
          new XElement("Bridge", new XAttribute("type", WovenNames.Bridge(contract.ToString())),
                       Describe(contract)));
    }

    public bool Concern(string assembly) => For(assembly).Any();

    /// <summary>Whether the assembly has all that is ordered for it.</summary>
    public bool AreMetBy(Assembly assembly) {
      return For(assembly.GetName().Name).All(order => {
        Type type = assembly.GetType((string)order.Attribute("type"));
        return order.Name == "Bridge"
                   ? type != null
                   : type?.GetNestedType(WovenNames.SlotsClass, BindingFlags.NonPublic) != null;
      });
    }

    /// <summary>From a type's full name, as reflection spells it, to its HotfixFlag.</summary>
    internal Dictionary<string, int> FixableIn(string assembly) {
      return For(assembly)
          .Where(order => order.Name == "Fixable")
          .ToDictionary(order => (string)order.Attribute("type"),
                        order => (int)order.Attribute("flags"));
    }

    /// <summary>Each interface is given as Describe gives it.</summary>
    internal IEnumerable<XElement> BridgesIn(string assembly) {
      return For(assembly).Where(order => order.Name == "Bridge").Elements();
    }

    static XElement Describe(Type type) {
      if (type.IsArray) {
        return new XElement("Array", new XAttribute("rank", type.GetArrayRank()),
                            Describe(type.GetElementType()));
      }
      Type definition = type.IsGenericType ? type.GetGenericTypeDefinition() : type;
      return new XElement("Type", new XAttribute("assembly", type.Assembly.GetName().Name),
                          new XAttribute("name", definition.FullName),
                          type.GenericTypeArguments.Select(Describe));
    }

    void Add(string assembly, XElement order) {
      order.SetAttributeValue("assembly", assembly);
      root.Add(order);
    }

    IEnumerable<XElement> For(string assembly) {
      return root.Elements().Where(order => (string)order.Attribute("assembly") == assembly);
    }
  }

}
