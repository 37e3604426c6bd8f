using System;
using System.Threading;

// A small assembly with one of each kind of record, whose plan the tests damage.
namespace Probe {
  public enum Colour : byte { Red = 1, Green = 2 }

  public struct Spot {
    public int x;
    public string name;
    public Spot(int x) {
      this.x = x;
      name = "spot";
    }
    public int Twice() => 2 * x;
  }

  public delegate int Step(int value);

  public class Animal {
    public const string Kingdom = "animals";
    public static long Count = 5;
    public int legs = 4;
    public virtual string Speak() => "hum";
    public string Walk() => "walk";
    public string Swim() => "swim";
  }

  public class Dog : Animal {
    public Spot spot = new Spot(3);
    public Colour Coat { get; set; } = Colour.Green;
    public override string Speak() => "woof";
    public string Fetch(int count) => "int";
    public string Fetch(string thing) => "string";
    public static int Add(int a, int b = 10) => a + b;
    public static int Subtract(int a, int b) => a - b;
    public static int Apply(Step step) => step(1);
    public static int Length(params int[] values) => values.Length;
    public static void Bump(ref int value) => value++;
    public static T Echo<T>(T value) => value;
  }

  public class Kennel<T> {
    public T guest;
  }

  // Collects from a thread of its own until the process ends.
  public static class Collector {
    static Thread thread;
    static int rounds;

    public static int Rounds => Volatile.Read(ref rounds);

    public static void Start() {
      if (thread != null)
        return;
      thread = new Thread(() => {
        for (;;) {
          GC.Collect(Interlocked.Increment(ref rounds) % 16 == 0 ? GC.MaxGeneration : 0);
      Thread.Sleep(2);
    }
  }) { IsBackground = true };
  thread.Start();
}
}
}
