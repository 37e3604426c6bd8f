// What the plans know of game_double.cc, which has the methods' bodies.

// The signatures choose how a script is entered: by compiled code, or by the assembly for any call.
public delegate int Compiled(int number);
public delegate int Typed(int number, double fraction);
// The game lacks its constructor, as if that had been stripped.
public delegate void Stripped();
// IL2CPP fails to load the fields of its parameter.
public delegate void Unloadable(Pair pair);

public struct Pair {
  public int first, second;
}

// zmeta calls a method through a thunk, unless it mixes integers and floats. Then it uses the
// invoker.
public static class Game {
  public static int Throw() => 0;
  public static int ThrowMixed(int number, double fraction) => 0;

  // Each gives the function 1, and 0.5 if it takes that too.
  public static int CallCompiled(Compiled function) => 0;
  public static int CallTyped(Typed function) => 0;
  public static int CallInvoker(Typed function) => 0;
  public static int CallMixed(Compiled function, int number, double fraction) => 0;
  // The message of the exception that it catches from the function.
  public static string Catch(Typed function) => null;

  public static void TakeStripped(Stripped function) {}
  public static void TakeUnloadable(Unloadable function) {}
  public static string Echo(string text) => null;

  // How many of the game's C++ objects await their destructors.
  public static int Alive() => 0;
  // Makes one of the next calls of IL2CPP's API throw, or none for 0. Returns what was left of
  // the last count, which is 0 if that call was reached.
  public static int BreakCall(int count) => 0;
}

// Its static constructor throws.
public static class Unready { public static int Get() => 0; }
