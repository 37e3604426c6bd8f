using System.Threading.Tasks;

// The game of the tests, whose members vary with the defines.
public static class Shop {
  static readonly TaskCompletionSource<int> delivery = new TaskCompletionSource<int>();

  public static Task<int> Order() => delivery.Task;
  public static void Deliver(int count) => delivery.SetResult(count);
#if !STRIPPED
  public static void Refund() {}
#endif
#if UNITY_EDITOR
  public static string Cheat() => "cheated";
#endif
#if EDITED
  public static string Sale() => "half price";
#endif
}
