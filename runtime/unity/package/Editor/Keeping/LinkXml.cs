using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Xml.Linq;
using UnityEngine;

namespace ZMeta.Unity.Editor {

  /// <summary>Tells the linker what zmeta and the project's scripts need.</summary>
  sealed class LinkXml {
    readonly Planner planner;
    readonly Settings settings;
    readonly string path;
    // What `zmeta link-xml` is to read, and the same in words, for the log.
    readonly List<string> arguments = new List<string>();
    readonly List<string> sources = new List<string>();

    /// <summary>Finds the scripts.</summary>
    /// <param name="needsScripts">Whether to throw if nothing says what Lua uses.</param>
    public LinkXml(Planner planner, Settings settings, string path, bool needsScripts) {
      this.planner = planner;
      this.settings = settings;
      this.path = path;
      AddOption("--usage", settings.Usage, "the usage recorded in");
      AddOption("--keep", settings.Keep, "the types that match");
      bool hasOtherSource = sources.Count > 0;
      if (!settings.KeepsByName)
        arguments.Add("--exact");
      if (!AddScripts() && needsScripts)
        ReportNoScripts(isFatal: !hasOtherSource);
    }

    /// <summary>Leaves out the assemblies in `hotUpdate`, which the linker never sees.</summary>
    /// <param name="required">The link.xml files that list what zmeta itself needs.</param>
    public void Write(IEnumerable<string> required, HotUpdateAssemblies hotUpdate) {
      var linker = new XElement("linker", required.SelectMany(file => ReadXml(file).Elements()));
      if (sources.Count > 0) {
        planner.WriteLinkXml(path, arguments);
        foreach (XElement assembly in ReadXml(path).Elements()) {
          if (hotUpdate.Contains((string)assembly.Attribute("fullname") + ".dll"))
            continue;
          // The plans also cover parts of the class library that the linker may not be given.
          assembly.SetAttributeValue("ignoreIfMissing", "1");
          linker.Add(assembly);
        }
        Debug.Log($"zmeta: {path} keeps {string.Join("; ", sources)}");
      }
      File.WriteAllText(path, linker.ToString());
    }

    void AddOption(string option, List<string> values, string meaning) {
      arguments.AddRange(values.Select(value => $"{option}={value}"));
      if (values.Count > 0)
        sources.Add($"{meaning} {string.Join(", ", values)}");
    }

    // These are the last arguments, since "--" lets a folder's name start with a dash.
    bool AddScripts() {
      bool areNamed = settings.Scripts.Count > 0;
      string[] scripts = areNamed ? settings.Scripts.ToArray() : ScriptSearch.FindFolders();
      if (scripts.Length == 0)
        return false;
      var skipped =
          settings.SkipScripts.Concat(areNamed ? new string[0] : ScriptSearch.HiddenPatterns);
      arguments.AddRange(
          skipped.Select(pattern => "--skip=" + pattern).Append("--").Concat(scripts));
      string how = settings.KeepsByName ? "use or name" : "can be shown to use";
      string except = settings.SkipScripts.Count > 0
                          ? $" (but not {string.Join(", ", settings.SkipScripts)})"
                          : "";
      sources.Insert(0, $"what the scripts in {string.Join(", ", scripts)}{except} {how}");
      return true;
    }

    static void ReportNoScripts(bool isFatal) {
      string problem =
          "this build strips code, but no Lua script (*.lua, *.lua.txt or *.lua.bytes) was found " +
          "in Assets, in a folder beside it or in an embedded package, so what the scripts use " +
          $"may be removed. Name their folder in {Project.SettingsFile}, as in " +
          "<ZMeta><Scripts>../Lua</Scripts></ZMeta>";
      if (isFatal) {
        throw new PlanningException(
            problem + ". If their source is not at hand, give <Keep> patterns or a <Usage> file");
      }
      Debug.LogWarning("zmeta: " + problem);
    }

    // XElement.Load(string) would take the path for a URI.
    static XElement ReadXml(string path) => XElement.Parse(File.ReadAllText(path));
  }

}
