using System;

namespace ZLua {
  /// <summary>Where the file of <c>zmeta build --pack</c> lies. Nothing is read until Lua starts.
  /// An offset must be a multiple of 4, and a length of -1 means up to the file's end.</summary>
  public sealed class PlanPack {
    internal readonly Native.PackSource Source;
    internal readonly string Path;
    internal readonly int Descriptor;
    internal readonly byte[] Bytes;
    internal readonly long Offset;
    internal readonly long Length;

    PlanPack(Native.PackSource source, long offset, long length, string path = null,
             int descriptor = -1, byte[] bytes = null) {
      if (offset < 0)
        throw new ArgumentOutOfRangeException(nameof(offset));
      if (length <= 0 && length != -1)
        throw new ArgumentOutOfRangeException(nameof(length));
      Source = source;
      Path = path;
      Descriptor = descriptor;
      Bytes = bytes;
      Offset = offset;
      Length = length;
    }

    /// <summary>A file, or an uncompressed entry of an archive.</summary>
    public static PlanPack FromFile(string path, long offset = 0, long length = -1) {
      if (path == null)
        throw new ArgumentNullException(nameof(path));
      return new PlanPack(Native.PackSource.Path, offset, length, path: path);
    }

    /// <summary>The descriptor stays yours. It must be open whenever Lua starts.</summary>
    public static PlanPack FromDescriptor(int descriptor, long offset, long length) {
      return new PlanPack(Native.PackSource.Descriptor, offset, length, descriptor: descriptor);
    }

    /// <summary>The array is used in place, so do not change it while Lua runs.</summary>
    public static PlanPack FromBytes(byte[] bytes) {
      if (bytes == null)
        throw new ArgumentNullException(nameof(bytes));
      if (bytes.Length == 0)
        throw new ArgumentException("zlua: the pack is empty", nameof(bytes));
      return new PlanPack(Native.PackSource.Memory, 0, bytes.Length, bytes: bytes);
    }
  }
}
