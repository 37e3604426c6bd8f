using System;
using System.Collections.Generic;
using ZLua;

// Has the name of a type of the annotations.
public class table {
  public int Legs;
}

namespace Market {
  public enum Rarity { Common, Rare = 4 }

  public struct Coins {
    public int Amount;

    public static implicit operator Coins(int amount) => new Coins { Amount = amount };
    public static Coins operator +(Coins a, Coins b) => a.Amount + b.Amount;
    public static Coins operator*(float factor, Coins a) => (int)(factor * a.Amount);
  }

  [LuaMarshalAs(LuaMarshalType.UnpackedValues, Members = new[] { "Row", "Column" })]
  public struct Shelf {
    public int Row, Column;

    public static Shelf First() => new Shelf();
    public static void Next(ref Shelf shelf) => shelf.Row++;
  }

  public class Item {
    public string Name;
  }

  public class Singleton<T> : Item {
    public static T Instance;
  }

  /// <summary>Sells <see cref="Item"/> <c>objects</c>.</summary>
  public class Shop : Singleton<Shop> {
    /// <summary>
    /// @class Injected
    /// ]] error("run") --[[ &lt;b&gt; 商店
    /// </summary>
    public const string Sign = "open\n---@class Injected";

    /// <summary>What is for sale.</summary>
    public List<Item> Stock { get; } = new List<Item>();
    public Dictionary<int, Item> ById;
    public Item[] Window;
    public Func<Item, Coins> Pricing;
    public void Run(System.Collections.IEnumerator routine) {}
    public void Haggle(Func<System.Threading.Tasks.Task<int>> offer) {}
    public table Counter;
    public object Tag;
    public int @private, end, Größe;

    /// <summary>After a sale.</summary>
    public event Action<Item> Sold {
      add {}
      remove {}
    }

    public Shop(string owner) {}

    /// <summary>Buys the item <paramref name="id"/>.</summary>
    /// <param name="id">Its number.</param>
    /// <returns>The purchase.</returns>
    public Item Buy(int id) => null;

    /// <summary>Buys by name.</summary>
    public Coins Buy(string name, Rarity rarity, int count = 1) => 0;

    /// <summary>Looks in many places.</summary>
    public bool TryFind<T>(Dictionary<T, int[,]>.KeyCollection keys, out Item item) {
      item = null;
      return false;
    }

    public bool TryTake(out Item item, int id) => (item = null) != null;
    public void Haggle(ref Coins price) {}
    public void Shelve(params Item[] items) {}
    public T Echo<T>(T value) => value;
    public Item @repeat(int self, int until) => null;
    [Obsolete]
    public void Barter() {}
    [LuaAlias("close_up")]
    public void Close() {}
    public void Move([LuaMarshalAs(LuaMarshalType.UnpackedValues,
                                   Members = new[] { "Amount" })] Coins by) {}
    public void Tip([LuaMarshalAs(LuaMarshalType.Table, Members = new[] { "Amount" })] Coins tip) {}

    public class Clerk {
      public static Clerk OnDuty;
      public int Age;
    }
  }

  public static class ItemExtensions { public static Coins Appraise(this Item item) => 0; }
}
