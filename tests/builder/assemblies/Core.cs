// Built three times: as it is, EDITED, and STRIPPED as a Player might have it.

using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using ZLua;

namespace Core {
  public interface INamed {
    string Name { get; }
  }

  public interface IStore<T> : INamed {
    void Put(T item);
  }

  public class Entity : INamed {
#if EDITED
    public void Added() {}
#endif
    public static int Count;
    public int Tag;
    public virtual string Name { get; set; }
    public virtual int Size { get; set; }
    public event Action Changed {
      add {}
      remove {}
    }
    public int this[int index] => 0;

    public Entity() {}
    public Entity(int tag) {}
    public virtual void Move(int x) {}
    public void Move(float x) {}
    public void Reset() {}
    protected void Guarded() {}

    [LuaAlias("hit")]
    public virtual void Damage(int amount) {}
    [LuaAlias("heal")]
    public virtual void Repair() {}
    [LuaAlias("hit")]
    public void Strike(string weapon) {}

    public class Part {
      public int Weight;
    }
  }

  public class Store<T> : Entity, IStore<T> {
    public virtual void Put(T item) {}
    public virtual void Put(T[] items) {}
    public virtual U Convert<U>(T item)
        where U : class, INamed {
      return null;
    }
  }

  public class Lists<T> : Store<List<T>> {}

  public struct Point {
    public int x, y;
    public static explicit operator int(Point point) => 0;
    public static explicit operator long(Point point) => 0;
  }

  [Flags]
  public enum Side : byte { Left = 1, Right = 200 }

  public delegate void Visitor(Point point);

  public static class Dice {
#if !STRIPPED
    public const int Faces = 6;
    public static int Seed;
    public static int Range(int low, int high) => 0;
#endif
    public static float Range(float low, float high) => 0;
  }

#if !STRIPPED
  public class Unused {
    public void Run() {}
  }
#endif

  public static unsafe class Calls {
    public const string Text = "a\0\u00e9\ud800";
    public const ulong Largest = ulong.MaxValue;
    public const float Half = 0.5f;
    public const decimal Price = 1.5m;

    public static void Defaults([Optional] object absent,
                                [Optional, DateTimeConstant(0x0102)] DateTime when, int count = -3,
                                Side side = Side.Right, decimal price = -1.5m, string text = null,
                                Point point = default(Point)) {}
    public static void Shapes(int*[] pointers, int[,] grid, int? maybe, params string[] rest) {}
    [Obsolete]
    public static void Twice(this Point point) {}
  }

  [LuaMarshalAs(LuaMarshalType.Table, Members = new[] { "Tag", "Name?" })]
  public class Packet : Entity {
    [LuaMarshalAs(LuaMarshalType.Bytes)]
    public byte[] Body { get; set; }
    public byte[] Raw;
    public string Label { get; set; }

    [return:LuaMarshalAs(LuaMarshalType.UserData)]
    public string Send([LuaMarshalAs(LuaMarshalType.UnpackedValues,
                                     FieldOrPropertyNames = new[] { "x", "y" })] Point to,
                       Packet reply) => null;
    public Point Locate(int id, Point near) => near;
  }
}
