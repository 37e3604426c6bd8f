using System;
using System.Collections.Generic;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using System.Xml.Linq;
using Mono.Cecil;

namespace ZMeta.Weaver {

  /// <summary>Adds to a module what its marks and its orders ask for, and what it still lacks.
  /// </summary>
  sealed class ModuleWeaver {
    const string HotfixAttribute = "XLua.HotfixAttribute";

    readonly ModuleDefinition module;
    readonly Support support;
    readonly Frames frames;
    readonly List<TypeDefinition> woven = new List<TypeDefinition>();

    ModuleWeaver(ModuleDefinition module) {
      this.module = module;
      support = new Support(module);
      frames = new Frames(module, support);
    }

    /// <returns>How many types it has changed or added.</returns>
    public static int Weave(ModuleDefinition module, Orders orders) {
      var weaver = new ModuleWeaver(module);
      string assembly = module.Assembly.Name.Name;
      Dictionary<string, int> listed = orders.FixableIn(assembly);
      foreach (TypeDefinition type in module.GetTypes().ToArray()) {
        if (!type.IsInterface)
          weaver.MakeFixable(type, listed);
        else if (type.Has("XLua.CSharpCallLuaAttribute") && IsVisible(type) &&
                 !type.HasGenericParameters)
          weaver.AddBridge(type);
      }
      foreach (XElement contract in orders.BridgesIn(assembly))
        weaver.AddBridge(weaver.Find(contract));
      if (weaver.woven.Count > 0)
        weaver.ChangeMvid();
      return weaver.woven.Count;
    }

    // The builder knows a fixable type by its attribute, so a listed one is given that too.
    void MakeFixable(TypeDefinition type, Dictionary<string, int> listed) {
      if (type.IsEnum || FixableType.IsWoven(type))
        return;
      CustomAttribute mark = type.Find(HotfixAttribute);
      if (mark == null && listed.TryGetValue(type.ReflectionName(), out int flags))
        type.CustomAttributes.Add(support.Hotfix(flags));
      else if (mark != null)
        flags = Support.FlagsOf(mark);
      else
        return;
      new FixableType(type, flags, support, frames).Weave();
      woven.Add(type);
    }

    void AddBridge(TypeReference contract) {
      TypeDefinition bridge =
          contract == null ? null : Bridge.Add(contract, module, support, frames);
      if (bridge != null)
        woven.Add(bridge);
    }

    static bool IsVisible(TypeDefinition type) {
      return type.IsPublic || (type.IsNestedPublic && IsVisible(type.DeclaringType));
    }

    // Null if this build lacks the type, as a Player lacks those of the Editor.
    TypeReference Find(XElement described) {
      TypeReference[] arguments = described.Elements().Select(Find).ToArray();
      if (arguments.Contains(null))
        return null;
      if (described.Name == "Array")
        return arguments[0].ArrayOf((int)described.Attribute("rank"));
      TypeDefinition definition = Find((string)described.Attribute("assembly"),
                                       ((string)described.Attribute("name")).Split('+'));
      return definition == null ? null : module.ImportReference(definition).Close(arguments);
    }

    // Resolving a reference follows forwarders, as from the Editor's mscorlib to netstandard.
    TypeDefinition Find(string assembly, string[] names) {
      IMetadataScope scope = assembly == module.Assembly.Name.Name
                                 ? (IMetadataScope)module
                                 : new AssemblyNameReference(assembly, new Version());
      int dot = names[0].LastIndexOf('.');
      var outermost = new TypeReference(names[0].Substring(0, Math.Max(dot, 0)),
                                        names[0].Substring(dot + 1), module, scope);
      try {
        return names.Skip(1).Aggregate(
            outermost.Resolve(),
            (outer, name) => outer?.NestedTypes.FirstOrDefault(nested => nested.Name == name));
      } catch (AssemblyResolutionException) {
        return null;
      }
    }

    // Plans of the assembly as it was must be refused, and equal inputs must give equal outputs.
    void ChangeMvid() {
      string history = string.Join(
          "\n",
          woven.Select(type => type.FullName + type.Methods.Count).Prepend(module.Mvid.ToString()));
      using (var hash = SHA256.Create()) {
        module.Mvid =
            new Guid(hash.ComputeHash(Encoding.UTF8.GetBytes(history)).Take(16).ToArray());
      }
    }
  }

}
