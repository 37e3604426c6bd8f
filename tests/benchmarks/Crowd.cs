// The C# side of live_objects.lua. The objects exist beforehand, so that only pushing is timed.
namespace Bench {
  public static class Crowd {
    static Obj[] members;

    public static void Gather(int count) {
      members = new Obj[count];
      for (int i = 0; i < count; i++) members[i] = new Obj { Field = i };
      System.GC.Collect();
    }

    public static Obj At(int index) {
      return members[index];
    }
  }
}
