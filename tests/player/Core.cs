// EDITED is a later build, whose new method shifts the tokens. STRIPPED is what a Player keeps.
public class Dice {
#if EDITED
  public static string Cheat(int sides) => "cheat";
#endif
#if !STRIPPED
  public static int Seed;
  public static string Roll(int sides) => "int";
#endif
  public static string Roll(long sides) => "long";
  public static string Roll(object sides) => "object";
}

#if !STRIPPED
public class Unused {
  public static void Run() {}
}
#endif
