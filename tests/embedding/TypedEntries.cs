using System;

// What both LuaTables and both LuaFunctions are checked for.
static class TypedEntries {
  // It has 40 bytes. Boehm's collector adds one, and rounds up.
  public const int OneHolder = 48;
  const int Times = 20000;

  // SGen, which has generations, counts its whole nursery as used. Boehm has no count by thread.
  static readonly Func<long> BytesAllocated =
      GC.MaxGeneration == 0
          ? () => GC.GetTotalMemory(false)
          : (Func<long>)Delegate.CreateDelegate(typeof(Func<long>), typeof(GC),
                                                "GetAllocatedBytesForCurrentThread");

  // C#'s heap is measured only roughly, but its smallest object has 16 bytes.
  public static void CheckManagedBytes(string what, int most, Action action) {
    action();
    for (int attempt = 0; attempt < 5; attempt++) {
      GC.Collect();
      int collections = GC.CollectionCount(0);
      long before = BytesAllocated();
      int times = most == 0 ? Times : Times / 20;
      for (int i = 0; i < times; i++) action();
      long each = (BytesAllocated() - before) / times;
      if (GC.CollectionCount(0) == collections && each < most + 8)
        return;
    }
    throw new Exception($"{what} takes more than {most} bytes of C#'s heap");
  }
}

public struct Heading {
  public float X, Y, Z;
}
