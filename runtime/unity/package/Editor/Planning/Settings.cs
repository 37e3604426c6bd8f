using System;
using System.Collections.Generic;
using System.IO;
using System.Xml;
using System.Xml.Linq;

namespace ZMeta.Unity.Editor {

  /// <summary>ProjectSettings/ZMeta.xml. Its paths are relative to the project's root.</summary>
  sealed class Settings {
    /// <summary>Null for the package's own.</summary>
    public string Builder { get; private set; }
    /// <summary>The first Usage, into which the Editor records. Null if there is none.</summary>
    public string RecordedUsage => Usage.Count > 0? Path.GetFullPath(Usage[0]) : null;
    /// <summary>Files and folders, in which "{target}" has not been replaced yet.</summary>
    public List<string> HotUpdate { get; } = new List<string>();
    public List<string> BuildArguments { get; } = new List<string>();
    /// <summary>If there are none, the project is searched.</summary>
    public List<string> Scripts { get; } = new List<string>();
    public List<string> SkipScripts { get; } = new List<string>();
    public List<string> Usage { get; } = new List<string>();
    public List<string> Keep { get; } = new List<string>();
    public List<NativeModule> NativeModules { get; } = new List<NativeModule>();
    /// <summary>Null for the one on the PATH.</summary>
    public string Zig { get; private set; }
    public bool KeepsByName => keepsByName ?? true;
    public bool ReloadsOnSave => reloadsOnSave ?? true;

    bool? keepsByName, reloadsOnSave;

    /// <summary>A file that does not exist gives the defaults.</summary>
    public static Settings Load(string path) {
      var settings = new Settings();
      if (!File.Exists(path))
        return settings;
      XElement root;
      try {
        using (Stream file = File.OpenRead(path)) root =
            XElement.Load(file, LoadOptions.SetLineInfo);
      } catch (XmlException error) {
        throw new PlanningException($"{path}: {error.Message}");
      }
      if (root.Name != "ZMeta")
        throw Error(path, root, "should be <ZMeta>");
      foreach (XElement element in root.Elements()) settings.Add(path, element);
      return settings;
    }

    void Add(string path, XElement element) {
      if (element.Name == "NativeModule") {
        var module = new NativeModule(element, (part, problem) => Error(path, part, problem));
        if (NativeModules.Exists(other => other.Name == module.Name))
          throw Error(path, element, $"{module.Name} is given twice");
        NativeModules.Add(module);
        return;
      }
      string value = element.Value.Trim();
      if (value == "" || element.HasElements || element.HasAttributes) {
        throw Error(path, element, "should hold text, and nothing else");
      }
      // A project that was set up on Windows is also opened elsewhere.
      string file = value.Replace('\\', '/');
      switch (element.Name.ToString()) {
        case "Builder":
          if (Builder != null)
            throw Error(path, element, "is given twice");
          Builder = Path.GetFullPath(file);
          break;
        case "Zig":
          if (Zig != null)
            throw Error(path, element, "is given twice");
          Zig = Path.GetFullPath(file);
          break;
        case "Rules":
          BuildArguments.Add("--rules=" + file);
          break;
        case "Include":
          BuildArguments.Add("--include=" + value);
          break;
        case "Exclude":
          BuildArguments.Add("--exclude=" + value);
          break;
        case "Scripts":
          Scripts.Add(Locate(file));
          break;
        case "SkipScripts":
          SkipScripts.Add(file);
          break;
        case "Usage":
          Usage.Add(file);
          break;
        case "Keep":
          Keep.Add(value);
          break;
        case "KeepByName":
          keepsByName = ReadSwitch(path, element, keepsByName);
          break;
        case "ReloadOnSave":
          reloadsOnSave = ReadSwitch(path, element, reloadsOnSave);
          break;
        case "HotUpdate":
          HotUpdate.Add(file);
          break;
        default:
          throw Error(path, element,
                      "is not Scripts, SkipScripts, Usage, Keep, KeepByName, Rules, Include, " +
                          "Exclude, HotUpdate, NativeModule, ReloadOnSave, Zig or Builder");
      }
    }

    static bool ReadSwitch(string path, XElement element, bool? earlier) {
      if (earlier != null)
        throw Error(path, element, "is given twice");
      if (!bool.TryParse(element.Value, out bool isOn))
        throw Error(path, element, "should be true or false");
      return isOn;
    }

    // Unity resolves a path in Packages to wherever that package really is. The result stays
    // relative where it can, so that SkipScripts does not match the folders above the project.
    static string Locate(string file) {
      string root = Path.GetFullPath(".") + Path.DirectorySeparatorChar;
      string full = Path.GetFullPath(file);
      bool isInside = full.Length > root.Length && full.StartsWith(root, StringComparison.Ordinal);
      return (isInside ? full.Substring(root.Length) : full)
          .Replace(Path.DirectorySeparatorChar, '/');
    }

    static PlanningException Error(string path, XElement element, string problem) =>
        new PlanningException(
            $"{path}:{((IXmlLineInfo)element).LineNumber}: <{element.Name}> {problem}");
  }

}
