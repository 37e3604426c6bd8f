// STRIPPED is what a linker keeps if the game's C# uses only the overloads that take `object`.
using System;

namespace Kennel {
#if !STRIPPED
  public interface IPet {}
  public interface ISource<out T> {}
  public interface ISink<in T> {}
  public class Unused {}
  public class Puppy : Dog {}
#endif
  public interface IKept<T> {}
  public class Animal {}

#if STRIPPED
  public class Dog : Animal {}
  public class Litter {}
  public class Vet {}
  public struct Tag {}
  class Stray {}
#else
  public class Dog : Animal, IPet {}
  public class Litter : ISource<Dog> {}
  public class Vet : ISink<Animal> {}
  public struct Tag : IPet {}
  class Stray : IPet {}
#endif

  public static class Make {
    public static object Animal() => new Animal();
    public static object Dog() => new Dog();
    public static object Dogs() => new Dog[0];
    public static object Litter() => new Litter();
    public static object Vet() => new Vet();
    public static Tag Tag() => new Tag();
    public static object Stray() => new Stray();
    public static object Breeder() => new Func<Dog>(() => null);
  }

  public static class Take {
    public static string Pet(object value) => "object";
    public static string Pets(object value) => "object";
    public static string Source(object value) => "object";
    public static string Sink(object value) => "object";
    public static string Maker(object value) => "object";
    public static string Inferred(object value) => "object";
    public static string Constrained(object value) => "object";
    public static string Unrelated(object value) => "object";
#if !STRIPPED
    public static string Pet(IPet value) => "chosen";
    public static string Pets(IPet[] value) => "chosen";
    public static string Source(ISource<Animal> value) => "chosen";
    public static string Sink(ISink<Puppy> value) => "chosen";
    public static string Maker(Func<IPet> value) => "chosen";
    public static string Inferred<T>(ISource<T> value) => "chosen";
    public static string Constrained<T>(T value)
        where T : ISource<Animal> => "chosen"; public static string Unrelated(Unused value) => "chosen"; public static string Unrelated(IKept<Unused> value) => "chosen";
#endif
                  }

                  public static class Extensions {
      public static string Feed(this object value) => "object";
#if !STRIPPED
      public static string Feed(this ISource<Animal> value) => "chosen";
#endif
    }

#if !STRIPPED
    // Whether a Loop is an ISink<Loop> depends on whether it is an ISink<Loop>.
    public class Loop : ISink<ISink<Loop>> {
      public static string Take(ISink<Loop> value) => "chosen";
      public static string Take(object value) => "object";
    }
#endif
  }
