// Two versions of one assembly. The Player of the new one lacks what is outside `#if !STRIPPED`.
using System;

namespace Game {
  public interface ISaved {}
  public class Item {}
  public class Sword : Item {}
  public struct Point {}

  public class Label {
    public static implicit operator Label(string text) => null;
  }

#if OLD
  public class Gone {}
  public delegate void Handler(int code);
  public class Morph {}
  public class Hero : ISaved {}
  public enum Rank { Low, High, Top }

  public class Shape {}

  public class Values {
    public const string Motto = "say \"hi\"\n";
    public const int Frozen = 1;
    public int Gold;
    public int Level { get; set; }
    public int Secret { get; set; }
    public int Weight;
    public int Opened { get; }
    public int SameInLua;
    public int Shared;
  }

  public class Methods {
    public void Größe() {}
    public int Result() => 0;
    public void Default(int count = 1) {}
    public void Required(int count = 1) {}
    public void Grown(int count) {}
    public void Renamed(int count) {}
    public void Direction(ref int count) {}
    public void Aliased() {}
    public void Loosened(double x) {}
    public void Loosened(int x, int y) {}
  }
#else
  public class Fresh {}
  public delegate void Handler(string code);
  public struct Morph {}
  public class Hero {}
  public enum Rank { Low, Middle, High }

  public abstract class Shape {
    public Shape() {}
  }

  public class Values {
    public const string Motto = "say \\ 再见";
    public static readonly int Frozen = 1;
    public readonly int Gold;
    public int Level { get; }
    public int Secret { private get; set; }
    public float Weight;
    public int Opened { get; set; }
    public int SameInLua { get; set; }
    public static int Shared;
  }

  public class Methods {
    public string Result() => "";
    public void Default(int count = 2) {}
    public void Required(int count) {}
    public void Grown(int count, bool gift = false) {}
    public void Renamed(int amount) {}
    public void Direction(out int count) => count = 0;
    [ZLua.LuaAlias("aliased")]
    public void Aliased() {}
    public void Loosened(double x) {}
    public void Loosened(int x, int y = 0) {}
  }
#endif

  // What this inherits is reported once, for its base.
  public class MoreValues : Values {}

  public class Overloads {
    public void Narrower(double x) {}
    public void Derived(Item x) {}
    public void FromObject(object x) {}
    public void Implicit(Label x) {}
    public void Exact(int x, int y = 0) {}
    public void Spread(params int[] x) {}
    public void Interface(Item x) {}
#if !OLD
    public void NilFirst(Item x) {}
#endif
    public void NilFirst(string x) {}
    public void NilLast(string x) {}
    public void Base(Sword x) {}
    public void Count(int x) {}
    public void Form(int x) {}
    public void Longer(int x) {}
    public void OneApart(double x, Point y) {}
    public void ToObject(int x) {}
    public void ToEnum(int x) {}
    public void EnumToObject(Rank x) {}
    public void EnumToText(Rank x) {}
#if !OLD
    public void Narrower(int x) {}
    public void Derived(Sword x) {}
    public void FromObject(bool x) {}
    public void Implicit(string x) {}
    public void Exact(int x) {}
    public void Spread(int x, int y) {}
    public void Interface(ISaved x) {}
    public void NilLast(Item x) {}
    public void Base(Item x) {}
    public void Count(int x, int y) {}
    public void Form(string x) {}
    public void Longer(int x, int y = 0) {}
    public void OneApart(int x, Action y) {}
    public void ToObject(object x) {}
    public void ToEnum(Rank x) {}
    public void EnumToObject(object x) {}
    public void EnumToText(string x) {}
    public void Below(int x) {}
#endif
  }

  // The base's new method is harmless there, but not here.
  public class MoreOverloads : Overloads {
    public void Below(double x) {}
  }

  public class Linked {
    int speed;

    public int Speed {
      get => speed;
#if !STRIPPED
      set => speed = value;
#endif
    }

    public void Kept() => speed++;
#if !STRIPPED
    public int Unused;
    public void Dropped() {}
#endif
  }

#if !STRIPPED
  public class Unlinked {
    public void Run() {}
  }
#endif
}
