// EDITED is a later build with the same signatures, so that those do not give it away.
using System;
using System.Runtime.InteropServices;

namespace Tariff {
#if EDITED
  public enum Coin : byte { Copper, Gold = 200, Silver = 3 }
#else
  public enum Coin : byte { Copper, Gold = 201, Silver = 3 }
#endif

  public class Changed {
#if EDITED
    public const int Count = 2;
    public const long Wide = 2L << 40;
    public const float Single = 0.25f;
    public const double Zero = -0.0;
    public const bool Flag = false;
    public const string Text = "new";
    public const string Absent = "present";
    public const string Retyped = "1";
    public static string Number(int given, int count = 2) => "";
    public static string Word(string text = "new") => "";
    public static string Null(string text = "present") => "";
    public static string Lifted(int? count = 2) => "";
    public static string Pay(Coin coin = Coin.Gold) => "";
    public Changed(double rate = 0.25) {}
    public virtual string Name() => "";
#else
    public const int Count = 1;
    public const long Wide = 1L << 40;
    public const float Single = 0.5f;
    public const double Zero = 0.0;
    public const bool Flag = true;
    public const string Text = "old";
    public const string Absent = null;
    public const int Retyped = 1;
    public const int Removed = 7;
    public static string Number(int given, int count = 1) => "";
    public static string Word(string text = "old") => "";
    public static string Null(string text = null) => "";
    public static string Lifted(int? count = null) => "";
    public static string Pay(Coin coin = Coin.Gold) => "";
    public Changed(double rate = 0.5) {}
    public string Name() => "";
#endif
  }

  public class Heir : Changed {}

  // The same in both builds, with every kind of value.
  public class Kept {
    public const sbyte SByte = -1;
    public const short Int16 = -2;
    public const int Int32 = int.MinValue;
    public const uint UInt32 = uint.MaxValue;
    public const long Int64 = -3;
    public const ulong UInt64 = ulong.MaxValue;
    public const char Char = '\uFFFE';
    public const bool Flag = true;
    public const float Single = 0.1f;
    public const float NotANumber = float.NaN;
    public const double Double = 0.1;
    public const string Text = "\u00E9\0\U0001F600";
    public const string Empty = "";
    public const string Absent = null;
    public const object Nothing = null;
    public const Coin Change = Coin.Silver;

    public static string Take(Coin coin) => ((int)coin).ToString();
    public static string Scalars(sbyte a = -1, ulong b = 2, float c = 3, char d = 'd',
                                 Coin e = Coin.Silver, int? f = 6) => a + " " + b + " " + (int)c +
                                                                      " " + d + " " + (int)e +
                                                                      " " + f.Value;
    public static bool Blanks([Optional] int a, string b = null, int? c = null, object d = null,
                              TimeSpan e = default(TimeSpan)) => a == 0 && b == null && c == null
                                                                 && d == null && e.Ticks == 0;
    public static int Money(decimal amount = 5, int count = 2) => (int)amount * count;
    public static int LiftedEnum(Coin? coin = Coin.Silver, int count = 2) => (int)coin * count;
    public static int Generic<T>(T given, T other = default(T), int count = 2) => count;
  }

  public class Purse<T> {
    public const int Size = 4;
    public enum Side { Left = 1 }
    public int Fill(int count = 2) => count;
  }
}
