// Compiled as Stripped.dll, of which link.xml keeps only a part, and as Unstamped.dll, which the
// build stamp does not list. With EDITED, each is a later build that the Player does not hold.
public interface IFragile {}

public class Vase : IFragile {}

public class Forgotten {}

#if EDITED
public enum Size { Small = 1, Medium, Large }
#else
public enum Size { Small = 1, Large }
#endif

public static class Shelf {
#if EDITED
  public const int Slots = 4;
#else
  public const int Slots = 3;
#endif

  public static int Fill(int count = Slots) => count;
  public static string Put(object item) => "object";
  public static string Put(IFragile item) => "fragile";
  public static string Count(long count) => "long";
  public static string Count(int count) => "int";
  public static void Dust() {}
}
