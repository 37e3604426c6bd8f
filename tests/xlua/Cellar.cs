// What is not public: members that `xlua.private_accessible` reveals, and internal types. Opening
// lasts as long as the Lua state, so each case that looks at a closed type has a type of its own.
#pragma warning disable 67, 169, 414, 649  // Only Lua uses many of these members.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using XLua;

namespace Cellar {
  public class Vessel {
    int ownSecret = 1;
    protected int capacity = 50;
    internal int shelf = 4;
    protected static string Material = "oak";

    protected virtual string Seal() => "wax";
    public virtual int Weigh() => 10;

    protected enum Grade { Table, Reserve }

    protected Grade grade = Grade.Reserve;
  }

  [Hotfix]
  public class Cask : Vessel {
    int litres = 30;
    readonly string cooper = "Ada";
    static int made = 7;
    static readonly int limit = 99;
    const Tint Usual = Tint.Red;
    Label label = new Label { Year = 1999 };
    [BlackList]
    int recipe = 5;

    public Cask() {}
    Cask(int litres) => this.litres = litres;

    enum Tint { White, Red }

    struct Label {
      public int Year;
      public string Vineyard;
    }

    class Tap {
      int turns = 2;
      public int Flow = 3;
    }

    public int Age { get; private set; }
    public int Serial { get; } = 12;
    [BlackList]
    public int Price {
      get; private set;
    }
    public int Litres => litres;
    string Nickname { get; set; } = "old";
    static string Motto => "slowly";

    public event Func<int, int> Tapped;
    [BlackList]
    public event Action Sold;
    event Action Leaked;
    static event Func<string> Counted;

#if !PLAYER
    void Rinse() {}
#endif

    public string Pour(double amount) => "public";
    string Pour(int amount) => "private";
    public static string Kind(object value) => "object";
    static string Kind(string value) => "string";

    protected override string Seal() => "cork";
    bool TryDraw(int wanted, out int left) => (left = litres - wanted) >= 0;
    static string Taste() => "sweet";
    static string NameOf<T>() => typeof(T).Name;
    string Read(Label other) => other.Vineyard + other.Year;
    Tap NewTap() => new Tap();
    int Apply(Func<Label, int> reader) => reader(label);

    public void Leak() => Leaked?.Invoke();
  }

  public class Barrel : Cask {
    int hoops = 6;

    public string Pour(bool all) => "barrel";
    public string Nickname() => "a method";
    protected override string Seal() => "bung";
  }

  [Hotfix]
  public class Crate {
    int slats = 8;
    Crate(string wood) {}

    public static Crate Make() => new Crate("pine");
  }

  [Hotfix]
  public class WineCrate : Box {
    int bottles = 12;
  }

  [Hotfix]
  public class Box {
    int nails = 20;
  }

  [Hotfix]
  public struct Cork {
    int length;
    Cork(int length) => this.length = length;

    int Grow() => ++length;
    public int Length => length;
  }

  [Hotfix]
  public class Rack<T> {
    T first;
    static int count;

    struct Slot {
      public T Item;
    }

    T Swap(Slot slot) {
      T old = first;
      first = slot.Item;
      return old;
    }
  }

  [Hotfix]
  public class Ledger : Collection<string> {}

  // Only rules.xml says that it may be opened.
  public class Vault {
    int code = 42;
    int alarm = 1;

    [Hotfix]
    class Safe {
      static int Gold = 3;
    }
  }

  interface ITaster {
    string Taste();
  }

  public class Guest : ITaster {
    string ITaster.Taste() => "dry";
  }

  enum Mood { Calm, Merry }

  delegate bool Parser(string text, out int value);

  class Keeper {
    public static int Count = 2;
    public Mood Mood = Mood.Merry;
    public List<Keeper> Apprentices = new List<Keeper>();
    int wage = 9;

    public class Key {
      public int Teeth = 5;
    }

    public string Ask(ITaster taster) => taster.Taste();
    public int Parse(Parser parser) => parser("7", out int value) ? value : -1;
  }

  [Hotfix]
  class Ghost {
    int chains = 3;
  }

  class Flask : Vessel {
    public override int Weigh() => 1;
  }

  class Row : IReadOnlyList<int> {
    int IReadOnlyList<int>.this[int index] => 10 * index;
    int IReadOnlyCollection<int>.Count => 2;

    IEnumerator<int> IEnumerable<int>.GetEnumerator() {
      yield return 0;
      yield return 10;
    }

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<int>)this).GetEnumerator();
  }

  public static class Door {
    public static object Keeper() => new Keeper();
    public static object Row() => new Row();
    public static object Note() => new { Text = "mind the step", Steps = 13 };

    public static IEnumerator Steps(int count) {
      yield return count;
    }
  }
}
