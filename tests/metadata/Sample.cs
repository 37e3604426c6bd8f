using System;

namespace Sample {
  public enum Small : byte { One = 1 }
  public enum Wide : long { Far = -5000000000 }

  public class NoteAttribute : Attribute {
    public NoteAttribute() {}
    public NoteAttribute(int number, string text, Type type, double[] reals, object boxed) {}
    public NoteAttribute(Small small) {}
    public Wide Range;
    public object Anything { get; set; }
  }

  public static class Constants {
    public const bool Yes = true;
    public const char Letter = '\uFFEE';
    public const sbyte Negative = -2;
    public const ulong Largest = ulong.MaxValue;
    public const float Half = 0.5f;
    public const string Text = "a\u4E2D";
    public const string Empty = "";
    public const string Nothing = null;
    public static void Defaults(int required, short optional = -7) {}
  }

  public class Annotated {
    [Note(-1, "text", typeof(Constants), new[] { 1.5, 2.5 }, 'x')]
    public int Fixed;
    [Note(0, null, null, null, null)]
    public int Nulls;
    [Note(Anything = new object[] { 1, "two", new[] { true } })]
    public int Boxes;
    [Note(Small.One, Range = Wide.Far)]
    public int Enums;
    [Obsolete("old", true)]
    public int Foreign;
    [ThreadStatic]
    [Note(Anything = DayOfWeek.Friday)]
    public static int Several;
  }

  public abstract class Box<TKey, TValue> : IDisposable
      where TKey : class, IComparable<TKey>, new() {
    public class Lid {
      public int Size { get; set; }
      public event Action Lifted {
        add {}
        remove {}
      }
    }

    public abstract TValue this[TKey key] {
      get;
    }
    public abstract event EventHandler Opened;
    public abstract TResult Map<TResult>(Func<TValue, TResult> map, out int count)
        where TResult : struct; void IDisposable.Dispose() {}
  }
}
