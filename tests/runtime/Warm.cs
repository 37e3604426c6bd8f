// Members whose bodies allocate nothing, except for Allocate and Broken.
namespace Warm {
  public enum Side { Left, Right }

  public struct Point {
    public float X, Y;

    public Point(float x, float y) {
      X = x;
      Y = y;
    }
    public float Sum() => X + Y;
    public static Point operator +(Point a, Point b) => new Point(a.X + b.X, a.Y + b.Y);
  }

  public interface IArmed {
    int Damage();
  }

  public class Unit : IArmed {
    public const int Limit = 9;
    public static int Count;
    [System.ThreadStatic]
    public static int CountOfThread;
    public static double Gravity { get; set; }

    public int Health;
    public string Name;
    public Side Side;
    public Unit Friend;
    public Point Position;
    public float Speed { get; set; }
    public Unit Target { get; set; }

    public static int Add(int a, int b) => a + b;
    public static double Mix(byte a, long b, float c, double d, bool e, char f, short g,
                             Side h) => a + b + c + d;
    public static int Pick(int value) => 1;
    public static int Pick(double value) => 2;
    public static int Pick(Unit value) => 3;
    public static Side Flip(Side side) => side == Side.Left ? Side.Right : Side.Left;
    public static bool Halve(int value, out int half) {
      half = value / 2;
      return true;
    }
    public static int Sum(params int[] numbers) => numbers.Length;
    public static int? Same(int? number) => number;
    public static int Apply(System.Func<int, int> function) {
      kept = function;
      return function(-1);
    }
    public static float Length(Point point) => point.X;
    public static Unit MakeHero() => new Hero();
    public static void Allocate() {
      kept = new object();
    }

    public int Heal(int amount = 1) => Health += amount;
    public virtual int Rank() => 1;
    public int Damage() => 2;
    public Unit Self() => this;
    public IArmed AsArmed() => this;
    public Point Where() => Position;

    internal static object kept;
  }

  public static class PerThread<T> {
    [System.ThreadStatic]
    public static T Value;
  }

  // Mono runs the static constructor as it compiles a method, so wiring that method fails.
  public static class Broken {
    static Broken() {
      throw new System.InvalidOperationException();
    }
    public static void Take(params int[] numbers) {}
  }

  public class Hero : Unit {
    public override int Rank() => 2;
  }
}
