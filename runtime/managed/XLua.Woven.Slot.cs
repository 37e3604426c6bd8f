using System;
using System.Collections;
using System.Reflection;
using ZLua;

namespace XLua.Woven {
  /// <summary>One Lua state's handle on the static field in which the methods of one name look for
  /// their fix. runtime/lua/xlua/hotfix.lua drives it.</summary>
  public sealed class Slot {
    // As in runtime/weaver/WovenNames.cs.
    const string SlotsClass = "<>Fixes", SlotPrefix = "<>", BaseCallPrefix = "<>base ";

    // The slots of all states that have a fix, the latest last. It is also the lock.
    static readonly ArrayList filled = new ArrayList();

    internal readonly Type type;
    internal readonly string name;
    internal readonly DeferredFixes deferred;
    readonly FieldInfo field;
    Fix own;

    /// <summary>For a method that has no Refusal.</summary>
    public Slot(Type type, string method, DeferredFixes deferred) {
      this.type = type;
      this.deferred = deferred;
      name = $"{type}.{method}";
      field = SlotsOf(type).GetField(SlotPrefix + method);
    }

    /// <returns>Why the method cannot be fixed, or null if it can.</returns>
    public static string Refusal(Type type, string method) {
      if (!IsWoven(type)) {
        return $"{type} was not woven for hot fixes. Mark it [Hotfix], or put it in such a list. " +
               "Outside Unity, then run zmeta-weave";
      }
      if (type.ContainsGenericParameters)
        return $"{type} is a generic definition. Fix each closed type that needs it";
      if (SlotsOf(type).GetField(SlotPrefix + method) != null)
        return null;
      string refusal = $"{type} declares no method '{method}' that can be fixed. ";
      // An accessor, or an interface's method that is implemented explicitly, has a longer name.
      foreach (FieldInfo slot in SlotsOf(type).GetFields()) {
        if (slot.Name.EndsWith("_" + method, StringComparison.Ordinal) ||
            slot.Name.EndsWith("." + method, StringComparison.Ordinal)) {
          return refusal + $"Did you mean '{slot.Name.Substring(SlotPrefix.Length)}'?";
        }
      }
      return refusal + "It may be inherited, abstract or left out by a HotfixFlag, or use a " +
             "pointer, a ref struct or a ref result";
    }

    /// <summary>With a method's name after it, this names what calls the base's method.</summary>
    public static string BaseCallsOf(Type type) {
      Type definition = type.IsGenericType ? type.GetGenericTypeDefinition() : type;
      return BaseCallPrefix + definition.FullName + " ";
    }

    /// <summary>Null removes this state's fix, which uncovers any that another state has.</summary>
    public Fix Set(LuaFunction function) {
      lock (filled) {
        filled.Remove(this);
        own = function == null ? null : new Fix(this, function);
        if (own != null)
          filled.Add(this);
        Fix latest = null;
        for (int i = filled.Count - 1; i >= 0 && latest == null; i--) {
          var slot = (Slot)filled[i];
          latest = slot.type == type && slot.name == name ? slot.own : null;
        }
        field.SetValue(null, latest);
        return own;
      }
    }

    /// <summary>A fix that outlived its state would make its method throw.</summary>
    internal static void EmptyAllOf(LuaReference state) {
      lock (filled) {
        foreach (Slot slot in filled.ToArray()) {
          if (slot.own.function.Reference.SharesStateWith(state))
            slot.Set(null);
        }
      }
    }

    internal static bool IsWoven(Type type) => OpenSlotsOf(type) != null;

    static Type OpenSlotsOf(Type type) => type.GetNestedType(SlotsClass, BindingFlags.NonPublic);

    // A nested class has the type parameters of the class around it, and reflection leaves it open.
    static Type SlotsOf(Type type) {
      Type slots = OpenSlotsOf(type);
      return type.IsGenericType ? slots.MakeGenericType(type.GetGenericArguments()) : slots;
    }
  }

  /// <summary>The fixes of finalizers that wait for their Lua state's thread.</summary>
  public sealed class DeferredFixes {
    readonly Queue waiting = new Queue();

    /// <summary>If one fails, the rest wait for the next call.</summary>
    public void Run() {
      while (true) {
        DictionaryEntry next;
        lock (waiting) {
          if (waiting.Count == 0)
            return;
          next = (DictionaryEntry)waiting.Dequeue();
        }
        ((LuaFunction)next.Key).Action(next.Value);
      }
    }

    internal void Add(LuaFunction fix, object finalized) {
      lock (waiting) waiting.Enqueue(new DictionaryEntry(fix, finalized));
    }
  }
}
