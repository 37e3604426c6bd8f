using System;
using System.IO;
using System.Linq;

// CopyMvid.exe MODEL INPUT OUTPUT writes the assembly INPUT with the MVID of MODEL.
static class CopyMvid {
  static void Main(string[] files) {
    byte[] bytes = File.ReadAllBytes(files[1]);
    byte[] old = MvidOf(files[1]);
    int place =
        Enumerable.Range(0, bytes.Length - old.Length)
            .Single(start => new ArraySegment<byte>(bytes, start, old.Length).SequenceEqual(old));
    MvidOf(files[0]).CopyTo(bytes, place);
    File.WriteAllBytes(files[2], bytes);
  }

  // Loading from bytes lets two assemblies of one name be loaded.
  static byte[] MvidOf(string file) => System.Reflection.Assembly.Load(File.ReadAllBytes(file))
                                           .ManifestModule.ModuleVersionId.ToByteArray();
}
