// What Roslyn writes for the C# that mcs cannot compile.
// clang-format off
#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Modern;

public ref struct Cursor {
  public ref int Place;
  public static int Limit = 3;
  public int Read() => Place;
}

public interface IGreeter<TSelf> where TSelf : IGreeter<TSelf> {
  string Greet() => "hello";
  static int Count() => 1;
  static abstract TSelf Make();
}

public record Person(string Name) : IGreeter<Person> {
  public required int Age { get; init; }
  public string? Nickname { get; set; }
  public static Person Make() => new("") { Age = 0 };
}

public readonly record struct Pair(int Left, nint Right);

public class TagAttribute<T> : Attribute {}

[Tag<int>]
public unsafe class Calls {
  public delegate*<int, void> Managed;
  public static void Native(delegate* unmanaged[Cdecl]<int, int> callee) {}
  [UnmanagedCallersOnly] public static void Exported() {}
  public virtual Calls Copy() => this;
  public virtual int Look(in Pair first, ref readonly int second) => second;
  public static int Sum(params ReadOnlySpan<int> numbers) => 0;
  public static int Sum(params int[] numbers) => 0;
  public static void Take<T>(T value) where T : allows ref struct {}
  public static (int Low, int High) Bounds(nuint size = 4) => default;
}

public class MoreCalls : Calls {
  public override MoreCalls Copy() => this;
}

public static class Extensions {
  extension(Person person) {
    public bool IsOlderThan(int age) => person.Age > age;
  }
}
