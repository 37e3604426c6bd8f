using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEditor;

namespace ZMeta.Unity.Editor {

  /// <summary>Reads HybridCLR's settings by reflection, since a project may lack HybridCLR. The
  /// members used here have the same names from its version 2.0 to 8.11.</summary>
  static class HybridClrSettings {
    const string SettingsFile = "ProjectSettings/HybridCLRSettings.asset";

    /// <summary>The DLL of each hot-update assembly. None if HybridCLR is absent or off.</summary>
    public static string[] HotUpdateFiles(BuildTarget target) {
      Type settings = Type.GetType("HybridCLR.Editor.SettingsUtil, HybridCLR.Editor");
      if (settings == null || !(bool)Use(settings, null, "Enable"))
        return new string[0];
      string[] folders = SearchedFolders(settings, target);
      // This has both the assembly definitions and the plain names.
      var names =
          (IEnumerable<string>)Use(settings, null, "HotUpdateAssemblyNamesExcludePreserved");
      return names.Select(name => Find(name, folders)).ToArray();
    }

    // The order is HybridCLR's own, so that both tools work from the same files.
    static string[] SearchedFolders(Type settings, BuildTarget target) {
      object asset = Use(settings, null, "HybridCLRSettings");
      // The field's name is misspelt in HybridCLR.
      var external = (string[])Use(asset.GetType(), asset, "externalHotUpdateAssembliyDirs");
      return (external ?? new string[0])
          .SelectMany(folder => new[] { Path.Combine(folder, target.ToString()), folder })
          .Append((string)Use(settings, null, "GetHotUpdateDllsOutputDirByTarget", target))
          .ToArray();
    }

    static string Find(string name, string[] folders) {
      string file = folders.Select(folder => Path.Combine(folder, name + ".dll"))
                        .SelectMany(dll => new[] { dll, dll + ".bytes" })
                        .FirstOrDefault(File.Exists);
      if (file != null)
        return file;
      string searched = string.Join(" or ", folders);
      throw new PlanningException(
          $"{SettingsFile} names the hot-update assembly {name}, but {name}.dll is not in " +
          $"{searched}. Choose HybridCLR > CompileDll for this platform first");
    }

    // Reads a field or a property, or calls a method. A null instance means a static member.
    static object Use(Type type, object instance, string member, params object[] arguments) {
      BindingFlags flags =
          BindingFlags.Public | (instance == null ? BindingFlags.Static : BindingFlags.Instance) |
          (arguments.Length > 0 ? BindingFlags.InvokeMethod
                                : BindingFlags.GetField | BindingFlags.GetProperty);
      try {
        return type.InvokeMember(member, flags, null, instance, arguments);
      } catch (MissingMemberException) {
        throw new PlanningException(
            $"this version of HybridCLR has no {type.Name}.{member}, so {SettingsFile} cannot be " +
            "read. Use a version of HybridCLR that unity.md names");
      } catch (TargetInvocationException error) {
        throw new PlanningException(
            $"HybridCLR cannot read {SettingsFile}: {error.InnerException}");
      }
    }
  }

}
