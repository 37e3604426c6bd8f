// LINKED is what a linker leaves. Each token then names another class or method, which often has
// the same simple name. EDITED is a later build.
#if !LINKED
public class Unused {
  public static void Run() {}
}

namespace East {
  public class Crate {
    public static string Label() => "east";
  }
}
#endif

namespace North {
  public class Crate {
#if !LINKED
    public static int Count;
    public static string Label(int copies) => "int";
#endif
    public static string Label() => "north";
    public static string Label(long copies) => "long";
#if EDITED
    public const int Size = 2;
#else
    public const int Size = 1;
#endif
  }
}

namespace South {
  public class Crate {
    public static string Label() => "south";
  }
}

namespace West {
  public class Crate {
    public static string Label() => "west";
  }

  public class Shelf<T> {
#if !LINKED
    public static string Top(T item) => "top";
#endif
    public static string Bottom(T item) => "bottom " + item;
  }

  public class Truck {
#if !LINKED
    public class Wheel {}
#endif
    public class Door {
      public static string Label() => "truck door";
    }
  }

  public class Van {
    public class Door {
      public static string Label() => "van door";
    }
  }
}
