// What the scripts of this folder use.
using System;
using System.Collections;
using System.Collections.Generic;
using XLua;

namespace Farm {
  public enum Crop { None, Wheat, Rye }

  [Flags]
  public enum Chores { Feed = 1, Milk = 2, Shear = 4 }

  public interface INamed {
    string Name { get; }
  }

  [LuaCallCSharp(GenFlag.No)]
  [Hotfix(HotfixFlag.IgnoreProperty)]
  public class Animal : INamed {
    public class Tag {
      public int Number = 7;
    }

    public static int Born = 3;
    public int Legs = 4;
    public string Label;
    public bool IsFed;

    string INamed.Name => "explicit";

    public static string Kingdom() => "animals";
    public virtual string Speak() => "...";
    public virtual string Say(string words) => "animal " + words;
  }

  public class Cow : Animal {
    public int Litres = 9;

    public override string Speak() => "moo";
    public override string Say(string words) => "cow " + words;
  }

  public interface IShy {
    int Peek();
  }

  class WildCow : Cow, IShy {
    public int Secret = 1;

    public int Peek() => Secret;
  }

  [GCOptimize]
  public struct Spot {
    public int X, Y;
  }

  public class Pen {
    public Spot Corner;
    public string Name = "unnamed";
    public List<int> Gates;

    public int Area { get; set; }
  }

  public class Sack {
    public readonly int N;

    public Sack(int n) => N = n;

    public static Sack operator +(Sack a, Sack b) => new Sack(a.N + b.N);
    public static Sack operator -(Sack a, Sack b) => new Sack(a.N - b.N);
    public static Sack operator*(Sack a, int b) => new Sack(a.N * b);
    public static Sack operator /(Sack a, int b) => new Sack(a.N / b);
    public static Sack operator %(Sack a, int b) => new Sack(a.N % b);
    public static Sack operator -(Sack a) => new Sack(-a.N);
    public static Sack operator&(Sack a, Sack b) => new Sack(a.N & b.N);
    public static Sack operator |(Sack a, Sack b) => new Sack(a.N | b.N);
    public static Sack operator ~(Sack a) => new Sack(~a.N);
    public static Sack operator <<(Sack a, int b) => new Sack(a.N << b);
    public static Sack operator>>(Sack a, int b) => new Sack(a.N >> b);
    public static implicit operator bool(Sack a) => a.N != 0;
  }

  [CSharpCallLua]
  public delegate int Weigh(int sacks);

  public delegate bool Split(int whole, out int half, ref int calls);

  public class Bell {
    public static event Action<int> AnyRung;
    public event Action<int> Rung;

    public void Ring(int times) {
      Rung?.Invoke(times);
      AnyRung?.Invoke(times);
    }
  }

  public static class Barn {
    public static object Kept;

    public static Animal Tame() => new Cow();
    public static Animal Wild() => new WildCow();
    public static object Echo(object value) => value;
    public static string TypeOf(object value) => value.GetType().FullName;
    public static byte[] Reverse(byte[] bytes) => new[] { bytes[1], bytes[0] };
    public static IntPtr Address(int number) => (IntPtr)number;
    public static int Number(IntPtr address) => (int)address;
    public static Crop Sow(Crop crop) => crop;
    public static string Lenient(int n, bool b, string s) => $"{n} {b} {s ?? "null"}";
    public static int Optional(int a, int b = 10) => a + b;
    public static int Count(params string[] words) => words.Length;
    public static string Pick(int number) => "int";
    public static string Pick(double number) => "double";
    public static string Pick(Animal animal) => "animal";
    public static string Pick(Cow cow) => "cow";
    public static Spot Place(Spot spot) => spot;
    public static Pen Build(Pen pen) => pen;
    public static int[] Row(int[] row) => row;
    public static List<int> List(List<int> list) => list;
    public static Dictionary<string, int> Stock(Dictionary<string, int> stock) => stock;
    public static string Generic<T>(int number) => typeof(T).Name + number;
    public static string Constrained<T>(T animal)
        where T : Animal => animal.Speak();

                  public static int Divide(int a,
                  out int rest,
                  int b,
                  ref int calls) {
      rest = a % b;
      calls++;
      return a / b;
    }

    public static string Use(Split split) {
      int calls = 1;
      return $"{split(8, out int half, ref calls)} {half} {calls}";
    }

    public static string Drain(IEnumerator steps) {
      string seen = "";
      while (steps.MoveNext()) seen += steps.Current + ";";
      return seen;
    }
  }

  [LuaCallCSharp]
  public static class MarkedExtensions {
    public static int Hooves(this Animal animal) => animal.Legs;
  }

  [ReflectionUse]
  public static class ReflectedExtensions {
    public static int Sum(this Spot spot) => spot.X + spot.Y;
  }

  public static class UnmarkedExtensions { public static int Tails(this Animal animal) => 1; }
}
