// What the checker's test scripts use. With PLAYER defined, it is what a linker might leave of it.
using System;
using System.Collections.Generic;

namespace Game {
  public enum Team { Red, Blue }

  public struct Vector {
    public float x, y;
    public Vector(float x, float y) {
      this.x = x;
      this.y = y;
    }
    public float Length() => (float)Math.Sqrt(x * x + y * y);
    public static Vector operator +(Vector a, Vector b) => new Vector(a.x + b.x, a.y + b.y);
    public static Vector operator -(Vector a, Vector b) => new Vector(a.x - b.x, a.y - b.y);
  }

  public struct Handle {
    public Unit Owner;
    public bool Looping {
      get => true;
      set {}
    }
  }

  public struct Tag {
    public string Text;
    public static implicit operator Tag(string text) => new Tag { Text = text };
  }

  public class Unit {
    public const int Limit = 9;
    public readonly int Id;
    public Vector Position;
    public Unit() {}
    public Unit(string name) {
      Name = name;
    }
    public event Action<Unit> Died;
    public string Name { get; }
    public string Secret {
      set {}
    }
    public Handle Sound => new Handle();
    public Unit Leader => new Hero();
    public Vector[] Path => new[] { Position };
    public List<Unit> Friends { get; } = new List<Unit>();
    public Vector this[int step] => Position;
    public void Move(Vector by) {
      Position += by;
    }
    public void Die() => Died?.Invoke(this);
    public string Label(Tag tag) => tag.Text;
    public int Hit(int damage, bool critical = false) => damage;
    public bool TryFind(out Unit found, string name) => (found = this).Name == name;
    public static Unit Spawn() => new Unit();
    public static T First<T>(T[] items) => items[0];
    public static int Sum(int first, params int[] rest) => first + rest.Length;
    public static int Join(int squad) => squad;
    public static int Join(Team team) => 0;
    public int Turn(string axis, float angle) => 0;
    public int Turn(string axis, Team side) => 0;
    public Team Side => Team.Red;
    public static int Cells(int[,] grid) => grid.Length;
    public static int Count(Dictionary<string, Stats[]> table) => table.Count;

    public class Stats {
      public int Level;
    }
  }

  public class Hero : Unit {
    public int Mana;
    public new Vector[] Path { get;
    set;
  }
}

public class Pool<T>
    where T : new() {
  public T Take() => new T();
  public U Make<U>()
      where U : new() => new U(); public System.Threading.Tasks.Task<T> Load() => null; }

                public static class Dice {
    public static float Range(float low, float high) => high;
#if !PLAYER
    public static int Range(int low, int high) => low;
    public static int Seed;
#endif
  }

#if !PLAYER
  public class Cheats {}
#endif

  public class Order {
    public Receipt GetAwaiter() => new Receipt();
  }

  public struct Receipt : System.Runtime.CompilerServices.INotifyCompletion {
    public bool IsCompleted => true;
    public Unit GetResult() => new Unit();
    public void OnCompleted(Action continuation) {}
  }

  public static class HandleAwaiting {
    public static Receipt GetAwaiter(this Handle handle) => new Receipt();
  }

  public static class UnitExtensions {
    public static string Greet(this Unit unit) => "hello " + unit.Name;
    public static string Insult(this Unit unit) => "boo";
  }
}
