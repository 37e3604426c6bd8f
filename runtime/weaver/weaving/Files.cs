using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace ZMeta.Weaver {

  /// <summary>Reads and replaces files. An assembly has its PDB beside it.</summary>
  public static class Files {
    public static Image Read(string path) {
      string symbols = SymbolsOf(path);
      return new Image(path, File.ReadAllBytes(path),
                       File.Exists(symbols) ? File.ReadAllBytes(symbols) : null);
    }

    public static IEnumerable<string> AssembliesIn(IEnumerable<string> folders) {
      return folders.Where(Directory.Exists)
          .SelectMany(Directory.GetFiles)
          .Where(file =>
                     new[] { ".dll", ".exe" }.Contains(Path.GetExtension(file).ToLowerInvariant()));
    }

    /// <summary>Writes an image back where it was read. Both files are whole before either is
    /// replaced, so a full disk changes nothing.</summary>
    public static void Replace(Image image) {
      string code = image.Name, symbols = SymbolsOf(code);
      try {
        File.WriteAllBytes(Temporary(code), image.Code);
        if (image.Symbols.Length > 0)
          File.WriteAllBytes(Temporary(symbols), image.Symbols);
        Publish(code);
        if (image.Symbols.Length > 0)
          Publish(symbols);
      } finally {
        File.Delete(Temporary(code));
        File.Delete(Temporary(symbols));
      }
    }

    /// <summary>A reader sees the old text or the new, and an equal file keeps its time.</summary>
    public static void WriteText(string path, string text) {
      if (File.Exists(path) && File.ReadAllText(path) == text)
        return;
      File.WriteAllText(Temporary(path), text);
      Publish(path);
    }

    static string SymbolsOf(string assembly) => Path.ChangeExtension(assembly, ".pdb");

    static string Temporary(string path) => path + ".weaving";

    static void Publish(string path) {
      if (File.Exists(path))
        File.Replace(Temporary(path), path, destinationBackupFileName: null);
      else
        File.Move(Temporary(path), path);
    }
  }

}
