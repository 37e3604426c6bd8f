// The hot-update assembly of the tests, which uses the compiled-in Shop.
public static class Quests {
  public static System.Threading.Tasks.Task<int> Order() => Shop.Order();
#if EDITED
  public static string Newest() => "slay the dragon";
#endif
}
