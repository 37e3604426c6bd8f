namespace XLua {
  /// <summary>Carries a value through Lua unconverted. Where a script passes it for an
  /// <c>object</c> or a <c>byte[]</c>, C# gets the target.</summary>
  public interface RawObject {
    object Target { get; }
  }
}

// With these a script chooses the type of a number that it passes as an object.
namespace XLua.Cast {
  public class Any<T> : RawObject {
    public Any(T value) => Target = value;

    public object Target { get; }
  }

  public class Byte : Any<byte> {
    public Byte(byte value) : base(value) {}
  }

  public class SByte : Any<sbyte> {
    public SByte(sbyte value) : base(value) {}
  }

  public class Char : Any<char> {
    public Char(char value) : base(value) {}
  }

  public class Int16 : Any<short> {
    public Int16(short value) : base(value) {}
  }

  public class UInt16 : Any<ushort> {
    public UInt16(ushort value) : base(value) {}
  }

  public class Int32 : Any<int> {
    public Int32(int value) : base(value) {}
  }

  public class UInt32 : Any<uint> {
    public UInt32(uint value) : base(value) {}
  }

  public class Int64 : Any<long> {
    public Int64(long value) : base(value) {}
  }

  public class UInt64 : Any<ulong> {
    public UInt64(ulong value) : base(value) {}
  }

  public class Float : Any<float> {
    public Float(float value) : base(value) {}
  }
}
