// Refers to Bank, and has [Hotfix] types that nothing has woven.

using XLua;

namespace Branch {
  [Hotfix]
  public class Teller : Bank.Account {
    // A test gives it the name of the class that the weaver adds.
    static class __Fixes {}
  }

  [Hotfix]
  struct Till {}

  [Hotfix]
  public enum Shift { Early }

  [Hotfix]
  public interface IDesk {}
}
