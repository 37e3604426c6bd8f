// Members that xLua's [BlackList] hides. The variants add lists, or faulty uses of [LuaExtension].

using System;
using System.Collections.Generic;
using System.Reflection;
using XLua;

namespace Bank {
  public class Account {
    [BlackList]
    public int Pin;
    [BlackList]
    public static int MasterPin;
    public int Number;

    public Account() {}
    [BlackList]
    public Account(int pin) {}
    public Account(string owner) {}

    [BlackList]
    public virtual string Secret { get; set; }
    public virtual int Balance {
    get; [BlackList]
      set;
    }
      public virtual string Owner { get; set; }
      public int this[int slot] => 0;
      public int this[string slot] => 0;

      [BlackList]
      public virtual event Action Robbed {
        add {}
        remove {}
      }
      public event Action Closed {
        add {}
        remove {}
      }

      [BlackList]
      public virtual void Pay(int amount) {}
      public virtual void Pay(string cheque) {}
      [BlackList]
      public virtual void Reset() {}
      [BlackList]
      [ZLua.LuaAlias("drain")]
      public virtual void Empty() {}
      public virtual void Audit() {}
      public virtual void Move(ref int amount, List<string> notes) {}
      public virtual void Move(int amount) {}
  }

  public class Savings : Account {
    public override string Secret { get; set; }
    public override int Balance { get; set; }
    public override event Action Robbed {
      add {}
      remove {}
    }

    public override void Pay(int amount) {}
    public void Pay(double interest) {}
    public new void Reset() {}
    public override void Empty() {}
    [BlackList]
    public override void Audit() {}
  }

  public class Pension : Savings {
    public override string Owner { get;
    set;
  }

  public override void Pay(int amount) {}
  public override void Audit() {}
  public override void Move(int amount) {}
}

public class Vault<T> {
  public virtual void Put(T item) {}
  public virtual void Put(T[] items) {}
}

public class CoinVault : Vault<int> {
  public override void Put(int item) {}
}

public static class Transfers {
  public static void Wire(this Account account) {}
}

#if EXTENDED
static class Audits {
  public static void Inspect(this Card card) {}
}

[ZLua.LuaExtension(typeof(Transfers), typeof(Audits), typeof(Account))]
public class Card {}
#elif ILLEGAL
[ZLua.LuaExtension(typeof(Transfers), null)]
public class Card {}
#elif LISTS
static class Config {
  [BlackList]
  internal static List<List<string> > Hidden = new List<List<string> >();
  [LuaCallCSharp]
  public static List<Type> Used => null;
  [ReflectionUse]
  public static Type[] Reflected = null;
  [Hotfix]
  public static IEnumerable<Type> Fixable => null;
  [CSharpCallLua]
  public static List<Type> Callbacks = null;
  [CSharpCallLua]
  public static Action NoList = null;

  public static class Filters {
    [BlackList]
    public static Func<MemberInfo, bool> IsRisky => null;
  }
}
#endif
}
