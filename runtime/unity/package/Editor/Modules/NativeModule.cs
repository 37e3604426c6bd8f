using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using System.Xml.Linq;

namespace ZMeta.Unity.Editor {

  /// <summary>As the settings spell them, and as the folders of the package's Plugins are named.
  /// </summary>
  enum ModulePlatform { Windows, macOS, Linux, iOS, Android, WebGL }

  /// <summary>One NativeModule element of the settings. Reading it opens no other file.</summary>
  sealed class NativeModule {
    /// <summary>The elements within it.</summary>
    public enum Part { Source, IncludeFolder, Define, Flag, Library }

    readonly XElement element;
    readonly Func<XElement, string, PlanningException> error;

    /// <param name="error">Makes the error for a problem of an element.</param>
    public NativeModule(XElement element, Func<XElement, string, PlanningException> error) {
      this.element = element;
      this.error = error;
      CheckAttributes(element, "name", "open", "folder", "only", "except");
      // Both are written into C source, so they must be plain.
      Name = (string)element.Attribute("name") ?? "";
      if (!Regex.IsMatch(Name, @"\A[A-Za-z0-9_./-]+\z"))
        throw Error("needs a name, which may have letters, digits and any of _ . / -");
      Opener = (string)element.Attribute("open") ?? "luaopen_" + Regex.Replace(Name, "[./-]", "_");
      if (!Regex.IsMatch(Opener, @"\A[A-Za-z_][A-Za-z0-9_]*\z"))
        throw Error($"has open=\"{Opener}\", which is not the name of a C function");
      Folder = ((string)element.Attribute("folder"))?.Replace('\\', '/');
      if (element.Nodes().OfType<XText>().Any(text => text.Value.Trim() != ""))
        throw Error("should hold only elements, such as <Source>*.c</Source>");
      if (element.HasElements && string.IsNullOrEmpty(Folder))
        throw Error("needs a folder, to which its paths are relative");
      foreach (XElement part in element.Elements()) {
        if (!Enum.IsDefined(typeof(Part), part.Name.ToString()))
          throw error(part, "is not one of " + string.Join(", ", Enum.GetNames(typeof(Part))));
        if (part.HasElements || part.Value.Trim() == "")
          throw error(part, "should hold text, and nothing else");
        CheckAttributes(part, "only", "except");
      }
    }

    /// <summary>What scripts give to require.</summary>
    public string Name { get; }
    /// <summary>Its luaopen_ function.</summary>
    public string Opener { get; }
    /// <summary>Relative to the project's root. Null if another module has its sources.</summary>
    public string Folder { get; }

    public bool IsFor(ModulePlatform platform) => IsFor(element, platform);

    public string[] Get(Part part,
                        ModulePlatform platform) => element.Elements(part.ToString())
                                                        .Where(each => IsFor(each, platform))
                                                        .Select(each => each.Value.Trim())
                                                        .ToArray();

    public PlanningException Error(string problem) => error(element, problem);

    static bool IsFor(XElement owner, ModulePlatform platform) =>
        Words(owner, "only")?.Contains(platform.ToString()) != false &&
        Words(owner, "except")?.Contains(platform.ToString()) != true;

    static string[] Words(XElement owner, string attribute) =>
        owner.Attribute(attribute)?.Value.Split(new[] { ' ', ',' },
                                                StringSplitOptions.RemoveEmptyEntries);

    void CheckAttributes(XElement owner, params string[] known) {
      foreach (XAttribute attribute in owner.Attributes()) {
        if (!known.Contains(attribute.Name.ToString()))
          throw error(
              owner,
              $"has the attribute {attribute.Name}, but takes only {string.Join(", ", known)}");
      }
      string[] platforms = Enum.GetNames(typeof(ModulePlatform));
      IEnumerable<string> named =
          new[] { "only", "except" }.SelectMany(name => Words(owner, name) ?? new string[0]);
      if (named.Except(platforms).FirstOrDefault() is string unknown)
        throw error(owner, $"names {unknown}, which is not one of {string.Join(", ", platforms)}");
    }
  }

}
