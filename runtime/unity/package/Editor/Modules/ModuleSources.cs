using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Part = ZMeta.Unity.Editor.NativeModule.Part;

namespace ZMeta.Unity.Editor {

  /// <summary>
  /// The files and options of all the project's native modules for one platform, which become one
  /// library. A generated source adds the list that ZLua.NativeModules reads.
  /// </summary>
  sealed class ModuleSources {
    static readonly string[] CppExtensions = { ".cc", ".cpp", ".cxx" };
    static readonly string[] HeaderExtensions = { ".h",   ".hh",  ".hpp", ".hxx",
                                                  ".inc", ".inl", ".ipp" };
    // Our Lua is compiled with LUA_COMPAT_5_3 too.
    static readonly string[] CommonFlags = { "-O2", "-fPIC", "-DNDEBUG", "-DLUA_COMPAT_5_3" };

    // With JavaScript's exceptions, a `try` swallows a longjmp unless its file also calls longjmp.
    const string CallOfLongjmp =
        "#include <setjmp.h>\n" +
        "__attribute__((used)) inline void zmeta_call_longjmp(jmp_buf to) { longjmp(to, 1); }\n";

    readonly NativeModule[] modules;
    readonly List<Recipe.Source> sources = new List<Recipe.Source>();
    // All that Key covers. It has no full path, so that each machine of a team gets the same.
    readonly List<string> facts = new List<string>(CommonFlags);

    ModuleSources(ModulePlatform platform, IEnumerable<NativeModule> all) {
      Platform = platform;
      modules = all.Where(module => module.IsFor(platform)).ToArray();
      foreach (string header in new[] { "lua.h", "luaconf.h", "lauxlib.h" }) {
        Project.RequireInPackage(Path.Combine(LuaHeaders, header));
        facts.Add(Recipe.HashOfText(Path.Combine(LuaHeaders, header)));
      }
      foreach (NativeModule module in modules) Add(module);
      Key = "zmeta_modules " + Recipe.Hash(string.Join("\n", facts));
    }

    /// <summary>Null if the settings name no module for any platform.</summary>
    public static ModuleSources For(ModulePlatform platform) {
      List<NativeModule> all = Project.LoadSettings().NativeModules;
      return all.Count == 0 ? null : new ModuleSources(platform, all);
    }

    public ModulePlatform Platform { get; }

    /// <summary>The library holds this text, and so tells what it was made from.</summary>
    public string Key { get; }

    public bool HasCpp => sources.Exists(source => IsCpp(source.File));

    static string LuaHeaders => Path.Combine(Project.Sources, "include");

    IEnumerable<string> Openers => modules.Select(module => module.Opener).Distinct();

    /// <param name="zmeta">The shared libzmeta to link against, or null for an archive.</param>
    public Recipe ToRecipe(string zmeta = null) {
      var inputs = new List<string>();
      if (zmeta != null) {
        inputs.Add(zmeta);
        inputs.AddRange(modules.SelectMany(module => module.Get(Part.Library, Platform))
                            .Select(name => "-l" + name));
      }
      if (Platform == ModulePlatform.Windows)
        inputs.Add(
            Generate("exports.def", $"EXPORTS\nzmeta_modules\n{string.Join("\n", Openers)}\n"));
      return new Recipe {
        Title = "native modules",
        Key = Key,
        Sources = sources.Append(ToSource(Generate("list.c", ListInC()))).ToArray(),
        LinkInputs = inputs.ToArray(),
      };
    }

    // A module may have both languages, and Clang refuses the standard of the other one. The
    // package's folder comes last, since it has headers besides Lua's, such as utf8.h.
    Recipe.Source ToSource(string file, params string[] own) {
      bool isCpp = IsCpp(file);
      var flags =
          CommonFlags
              .Concat(own.Where(flag => !flag.StartsWith("-std=") || flag.Contains("++") == isCpp))
              .Append("-I" + LuaHeaders);
      if (!isCpp)
        flags = flags.Append("-xc");
      else if (Platform == ModulePlatform.WebGL)
        flags = flags.Append("-include").Append(Generate("longjmp.h", CallOfLongjmp));
      return new Recipe.Source(file, flags.ToArray());
    }

    void Add(NativeModule module) {
      facts.Add($"{module.Name} {module.Opener}");
      foreach (Part part in Enum.GetValues(typeof(Part)))
        facts.AddRange(module.Get(part, Platform).Select(value => $"{part} {value}"));
      if (module.Folder == null)
        return;
      string root = FindFolder(module, "");
      string[] includes = Array.ConvertAll(module.Get(Part.IncludeFolder, Platform),
                                           folder => FindFolder(module, folder));
      string[] files = module.Get(Part.Source, Platform)
                           .SelectMany(pattern => FindSources(module, pattern))
                           .ToArray();
      string[] folders = files.Select(Path.GetDirectoryName).Concat(includes).Distinct().ToArray();
      if (Array.Find(folders, folder => File.Exists(Path.Combine(folder, "lua.h")))
              is string copy) {
        throw module.Error(
            $"{module.Name} would be compiled against another Lua. Delete lua.h and the rest of Lua from {copy}");
      }
      foreach (string folder in folders.Prepend(root).Distinct()) NoteContents(folder);
      string[] flags = includes.Select(folder => "-I" + folder)
                           .Concat(module.Get(Part.Define, Platform).Select(name => "-D" + name))
                           .Concat(module.Get(Part.Flag, Platform))
                           .ToArray();
      // Two modules may share a file, as luasocket's do. The first one's options apply.
      foreach (string file in files) {
        if (!sources.Exists(source => source.File == file))
          sources.Add(ToSource(file, flags));
      }
    }

    static string FindFolder(NativeModule module, string relative) {
      string named = Path.Combine(module.Folder, relative.Replace('\\', '/'));
      string folder = Path.GetFullPath(named).TrimEnd(Path.DirectorySeparatorChar);
      if (!Directory.Exists(folder))
        throw module.Error($"{module.Name} names the folder {named}, which does not exist");
      // Key covers all of a folder, and so would cover the sources that are generated from it.
      if (Project.FolderFor("Modules").StartsWith(folder + Path.DirectorySeparatorChar,
                                                  StringComparison.Ordinal))
        throw module.Error(
            $"{module.Name} names the folder {named}, which holds the whole project");
      return folder;
    }

    static string[] FindSources(NativeModule module, string pattern) {
      pattern = pattern.Replace('\\', '/');
      string relative = Path.GetDirectoryName(pattern) ?? "";
      string folder = FindFolder(module, relative);
      if (IsImportedByUnity(folder, Path.Combine(module.Folder, relative))) {
        throw module.Error(
            $"{module.Name} has sources in {folder}, which Unity would also compile as plug-ins. " +
            "Move them out of Assets and Packages, or end their folder's name with ~");
      }
      string[] files =
          Array.FindAll(Directory.GetFiles(folder, Path.GetFileName(pattern)), IsSource);
      if (files.Length == 0)
        throw module.Error(
            $"{module.Name} names {pattern}, which matches no C or C++ source in {folder}");
      Array.Sort(files, StringComparer.Ordinal);
      return files;
    }

    // A package may really lie anywhere, so the path is also judged as the settings spell it.
    static bool IsImportedByUnity(string folder, string named) =>
        new[] { Path.GetRelativePath(".", folder), named }
            .Select(path => path.Replace('\\', '/') + "/")
            .Any(path => Regex.IsMatch(path, "^(Assets|Packages)/") &&
                         !Regex.IsMatch(path, @"~/|/\."));

    // Any source or header in the folder may be included by another.
    void NoteContents(string folder) => facts.AddRange(
        Directory.GetFiles(folder, "*", SearchOption.AllDirectories)
            .Where(file => IsSource(file) || Has(file, HeaderExtensions))
            .Select(file => file.Substring(folder.Length).Replace('\\', '/').Normalize() +
                            Recipe.HashOfText(file))
            .OrderBy(fact => fact, StringComparer.Ordinal));

    static bool IsSource(string file) => Has(file, ".c") || IsCpp(file);

    static bool IsCpp(string file) => Has(file, CppExtensions);

    // macOS leaves files such as ._lptree.c on other systems' disks.
    static bool Has(string file,
                    params string[] extensions) => extensions.Contains(Path.GetExtension(file)) &&
                                                   !Path.GetFileName(file).StartsWith(".");

    // The key follows the end of the list, where no linker drops it.
    string ListInC() =>
        "#include <lauxlib.h>\n" +
        string.Concat(Openers.Select(opener => $"int {opener}(lua_State*);\n")) +
        "static const luaL_Reg list[] = {\n" +
        string.Concat(modules.Select(module => $"  {{\"{module.Name}\", {module.Opener}}},\n")) +
        $"  {{NULL, NULL}},\n  {{\"{Key}\", NULL}},\n}};\n" +
        "const luaL_Reg* zmeta_modules(void) { return list; }\n";

    string Generate(string name, string text) {
      string folder = Path.Combine(Project.FolderFor("Modules"), Platform.ToString());
      string file = Path.Combine(Directory.CreateDirectory(folder).FullName, name);
      File.WriteAllText(file, text);
      return file;
    }
  }

}
