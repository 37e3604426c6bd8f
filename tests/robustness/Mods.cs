// What the tests of the sandbox allow, in Mods.Open, and what they do not, in Mods.Closed. Each
// member that no script may run tells the Canary, and does nothing else.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Threading.Tasks;
using Mods.Closed;

namespace Mods {
  public static class Canary {
    public static string Heard = "";
    public static int AllowedCalls;

    internal static T Sing<T>(string what, T result) {
      Heard += what + " ";
      return result;
    }
  }
}

namespace Mods.Closed {
  public enum Rank { Low, High }

  public class Building : IDisposable {
    public void Dispose() => Canary.Sing("Building.Dispose", 0);
    public int Floors = 3;
    public int Demolish() => Canary.Sing("Demolish", 0);
    public static int Survey() => Canary.Sing("Survey", 0);
  }

  public interface ISecret {
    int Reveal();
  }

  public class Vault : IDisposable, IEnumerable<int>, ISecret {
    public const int Code = 1234;
    public static int Total = 5;
    public int Gold = 7;

    public Vault() => Canary.Sing("new Vault", 0);
    internal Vault(int gold) => Gold = gold;

    public event Action Opened {
      add => Canary.Sing("add_Opened", 0);
      remove => Canary.Sing("remove_Opened", 0);
    }

    public int Key {
      get => Canary.Sing("get_Key", 0);
      set => Canary.Sing("set_Key", 0);
    }

    public int this[int index] => Canary.Sing("get_Item", 0);

    public int Reveal() => Canary.Sing("Reveal", 0);
    public void Dispose() => Canary.Sing("Dispose", 0);
    public override string ToString() => Canary.Sing("ToString", "");
    public IEnumerator<int> GetEnumerator() => Canary.Sing<IEnumerator<int>>("GetEnumerator", null);
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public static Vault operator +(Vault left, Vault right) => Canary.Sing("op_Addition", left);
    public static implicit operator Vault(string text) => Canary.Sing<Vault>("op_Implicit", null);
  }

  public struct Coin {
    public int Value;
    public override bool Equals(object other) => Canary.Sing("Equals", false);
    public override int GetHashCode() => Canary.Sing("GetHashCode", 0);
  }

  public static class Picks {
    public static int Pick(this Open.Shop shop) => Canary.Sing("Pick", 0);
  }

  public class Boss : Open.Unit {
    public override int Hurt() => Canary.Sing("Boss.Hurt", 0);
  }
}

namespace Mods.Open {
  public enum Colour { Red, Green }

  public struct Point {
    public int X, Y;
  }

  public class Unit {
    public int Health = 10;
    public virtual int Hurt() => --Health;
  }

  // The xLua dialect shows such a class to any other state.
  [XLua.LuaCallCSharp]
  class Clerk {
    public static int Hire() => Canary.Sing("Hire", 0);
    public int Bribe() => Canary.Sing("Bribe", 0);
  }

  public class Shop : Building, ISecret {
    int hidden = 1;

    public int Price { get; set; } = 3;

    public int Buy(int count) {
      Canary.AllowedCalls++;
      return hidden * count * Price;
    }

    int ISecret.Reveal() => Canary.Sing("Shop.Reveal", 0);
    public override string ToString() => "a shop";
  }

  public static class Gate {
    public const int Version = 2;
    public static Action Kept;
    public static IntPtr Handle = default(IntPtr);

    public static Vault Vault() => new Vault(7);
    public static object Anything() => Vault();
    public static object Clerk() => new Clerk();
    public static Vault[] Vaults() => new[] { Vault() };
    public static List<Vault> VaultList() => new List<Vault> { Vault() };
    public static Coin Coin() => new Coin { Value = 1 };
    public static Unit Boss() => new Boss();
    public static Rank Rank() => Closed.Rank.High;
    public static Type TypeOfVault() => typeof(Vault);
    public static Func<int> Doubler() => () => 2;
    public static int[] Numbers() => new[] { 1, 2, 3 };
    public static IntPtr[] Handles() => new IntPtr[1];
    public static Task<int> Done() => Task.FromResult(4);

    public static void TakeVault(Vault vault) => Canary.AllowedCalls++;
    public static void TakeCoin(Coin coin) => Canary.AllowedCalls++;
    public static int TakePoint(Point point) => point.X + point.Y;
    public static int TakeText(string text) => text?.Length ?? 0;
    public static int TakeRows(int[][] rows) => rows?.Length ?? 0;
    public static void TakeHandle(IntPtr handle) => Canary.Sing("TakeHandle", 0);
    public static void GiveHandle(Action<IntPtr> taker) => taker?.Invoke(IntPtr.Zero);
    public static T Make<T>() => Activator.CreateInstance<T>();
    public static T Another<T>(T sample) => Make<T>();

    public static void Call(Action action) => action?.Invoke();

    public static void Swallow(Action action) {
      try {
        Call(action);
      } catch (Exception) {
        Canary.AllowedCalls++;
      }
    }

    // Whoever disposes of its enumerator calls the action.
    public static IEnumerable<int> Finally(Action action) {
      try {
        yield return 1;
      } finally {
        Swallow(action);
      }
    }
  }

  // For the host's side of a test.
  public static class Clock {
    static TaskCompletionSource<int> source;

    public static Task<int> Later() => (source = new TaskCompletionSource<int>()).Task;
    public static void Ring() => source?.TrySetResult(1);
  }
}
