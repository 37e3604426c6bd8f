// Overloads, extensions and filled tables that xLua's dialect could get wrong in silence.
using System;
using System.Collections;
using System.Collections.Generic;
using XLua;

namespace Orchard {
  public enum Fruit { Apple, Quince }
  public enum Blossom { Apple, Cherry }

  public struct Plot {
    public int Width;

    public int Girth {
      get => 4 * Width;
      set => Width = value / 4;
    }
  }

  public class Branch {
    public Branch Left, Right;
    public List<Branch> Twigs;

    public string Label { get; set; }
    public int Depth => 1 + (Left?.Depth ?? 0);
  }

  public class Thicket : List<Thicket> {}

  public interface IByRow {
    string this[int row] {
      get;
    }
    string Find(int row);
  }

  public interface IByFruit {
    string this[Fruit fruit] {
      get;
    }
    string Find(string fruit);
  }

  class Ledger : IByRow, IByFruit {
    public string this[int row] => "row";
    public string this[Fruit fruit] => "fruit";
    public string Find(int row) => "row";
    public string Find(string fruit) => "fruit";
  }

  public delegate int Harvest(string picker, params int[] baskets);

  public class Tree {
    public static object NewLedger() => new Ledger();
    public static IList<int> Rows() => new[] { 1, 2 };
    public static int Measure(Plot plot) => plot.Width;
    public static Branch Grow(Branch branch) => branch;
    public static int Clear(Thicket thicket) => thicket.Count;
    public static int Clear(int count) => count;
    public static int Name(List<string> names) => names.Count;
    public static int Price(Dictionary<string, int> prices) => prices.Count;
    public static int Mark(Dictionary<int, bool> ripe) => ripe.Count;
    public static int Pick(Harvest harvest, int[] baskets) => harvest("Ada", baskets);
    public static string Graft(Fruit fruit) => "fruit";
    public static string Graft(Blossom blossom) => "blossom";
    public static string Plant(Fruit fruit) => "fruit";
    public static string Plant(char row) => "row";

    public static string Tag<T>(int id) => "int";
    public static string Tag(int id) => "plain";
    public string Tag<T>(string id) => "instance";
    public static string Tag<T>(long id) => "long";

    public string Prune(string side) => "own";
  }

  [LuaCallCSharp]
  public static class TreeExtensions {
    public static string Prune(this Tree tree, string side, int cuts) => "extension";
  }
}
