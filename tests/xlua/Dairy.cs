// What farm/idioms.lua and farm/frameworks.lua use.
using System;
using System.Collections.Generic;
using XLua;

namespace Farm {
  public class Dairy {
    public class Churn {}

    public const int Vats = 2;
    public static readonly string Motto = "fresh";
    public static int Opened = 1;
    public int Litres = 5;
    public readonly int Founded = 1900;

    public static int Shifts => 3;
    public int Pints => 2 * Litres;

    public static event Action Closed;

    public static int Twice(int n) => 2 * n;
    public static int Thrice(int n) => 3 * n;
    public static void Close() => Closed?.Invoke();
    public static Dairy operator +(Dairy a, Dairy b) => a;

    public string Label(int number) => "number " + number;
    public string Label(string name) => $"{name} of {Litres}";
    public int Pour(int litres) => Litres -= litres;
  }

  public class Creamery : Dairy {
    public static new int Thrice(int n) => 30 * n;
  }

  public static class Till {
    public static long Total;
    public static double Price;

    public static string Ring(params string[] items) => string.Join("+", items);
    public static string Ring(params int[] codes) => "codes";
  }

  public struct Ladle {
    public int Size;
  }

  public class Cheese {
    public int Age = 1;
  }

  public class Parcel : RawObject {
    public Parcel(object content) => Target = content;

    public object Target { get; }

    public static Parcel OfBytes(int count) => new Parcel(new byte[count]);
    public static object Faulty() => new Torn();
    public static int Size(byte[] bytes) => bytes?.Length ?? -1;
    public static int Weigh(byte[] bytes) => bytes.Length;
    public static int Weigh(Cow cow) => 500;
    public static string Kinds(params object[] values) =>
        $"{values[0].GetType()} {values[1].GetType()}";

    class Torn : RawObject {
      public object Target => throw new FormatException("torn");
    }
  }

  public static class Cellar {
    static readonly List<Dairy> dairies = new List<Dairy>();
    static readonly List<WeakReference> watched = new List<WeakReference>();

    public static int Living => watched.FindAll(each => each.IsAlive).Count;

    public static void Store(Dairy dairy) {
      dairies.Add(dairy);
      watched.Add(new WeakReference(dairy));
    }

    public static Dairy Fetch(int index) => dairies[index];
    public static void Clear() => dairies.Clear();
    public static void Collect() => GC.Collect();
  }
}
