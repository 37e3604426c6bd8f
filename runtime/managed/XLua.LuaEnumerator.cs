using System;
using System.Collections;

namespace XLua {
  /// <summary>An enumerator made of three functions, as <c>cs_generator</c> gives.</summary>
  public sealed class LuaEnumerator : IEnumerator {
    readonly Func<bool> moveNext;
    readonly Func<object> current;
    readonly Action reset;

    public LuaEnumerator(Func<bool> moveNext, Func<object> current, Action reset) {
      this.moveNext = moveNext ?? throw new ArgumentNullException(nameof(moveNext));
      this.current = current ?? throw new ArgumentNullException(nameof(current));
      this.reset = reset ?? throw new ArgumentNullException(nameof(reset));
    }

    public object Current => current();

    public bool MoveNext() => moveNext();

    public void Reset() => reset();
  }
}
