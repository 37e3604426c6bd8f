// The source of Shapes.zmeta: a little of each kind of record.
using System;

namespace ZLua {
  class LuaAliasAttribute : Attribute {
    public LuaAliasAttribute(string alias) {}
  }
}

namespace Shapes {

  [Flags]
  public enum Sides : byte { Left = 1, Right = 128 }

  public struct Point {
    public float X, Y;
    public static Point operator +(Point a, Point b) => a;
  }

  public interface IShape {
    double Area { get; }
  }

  public delegate void Moved(Point to);

  public abstract class Shape<TUnit> : IShape {
    public class Style {
      public TUnit Width;
    }

    public const string Motto = "a\0é";
    public const ulong Mask = ulong.MaxValue;

    public virtual TUnit Size { get; set; }
    public abstract double Area { get; }
    public void Move(TUnit by) {}
    public TOther Convert<TOther>(Shape<TOther[]>.Style style, TUnit unit)
        where TOther : IShape => default(TOther); }

  public sealed unsafe class Circle : Shape<int> {
      public Circle(float radius = 0.5f, string label = null, decimal price = -1.50m) {}

      public override int Size => 0;
      public override double Area => 0;
      public void Move(ref Point by, out int steps) => steps = 0;
      [ZLua.LuaAlias("fill")]
      public void Paint(byte * pixels, int[,] mask, params Sides[] sides) {}
      public void Trace(TypedReference target) {}
    }
  }
