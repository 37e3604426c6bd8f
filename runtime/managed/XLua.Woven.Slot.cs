using System;
using System.Collections;
using System.Reflection;

namespace XLua.Woven {
  /// <summary>One Lua state's handle on the static field in which the methods of one name look for
  /// their fix. runtime/lua/xlua/hotfix.lua drives it.</summary>
  public sealed class Slot {
    // As in runtime/weaver/WovenNames.cs.
    const string SlotsClass = "<>Fixes", SlotPrefix = "<>", BaseCallPrefix = "<>base ";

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
      field = FieldOf(type, method);
    }

    /// <returns>Why the method cannot be fixed, or null if it can.</returns>
    public static string Refusal(Type type, string method) {
      if (!IsWoven(type)) {
        return $"{type} was not woven for hot fixes. Mark it [Hotfix], or put it in such a list. " +
               "Outside Unity, then run zmeta-weave";
      }
      if (type.ContainsGenericParameters)
        return $"{type} is a generic definition. Fix each closed type that needs it";
      if (FieldOf(type, method) != null)
        return null;
      return $"{type} declares no method '{method}' that can be fixed. It may be inherited, " +
             "abstract or left out by a HotfixFlag, or use a pointer, a ref struct or a ref result";
    }

    /// <summary>With a method's name after it, this names what calls the base's method.</summary>
    public static string BaseCallsOf(Type type) {
      Type definition = type.IsGenericType ? type.GetGenericTypeDefinition() : type;
      return BaseCallPrefix + definition.FullName + " ";
    }

    /// <summary>Null removes the fix.</summary>
    public Fix Set(LuaFunction function) {
      own = function == null ? null : new Fix(this, function);
      field.SetValue(null, own);
      return own;
    }

    /// <summary>Removes this state's fix, but not one that another state has put there.</summary>
    public void Withdraw() {
      if (field.GetValue(null) == own)
        Set(null);
    }

    internal static bool IsWoven(Type type) => SlotsOf(type) != null;

    static Type SlotsOf(Type type) => type.GetNestedType(SlotsClass, BindingFlags.NonPublic);

    // A nested class has the type parameters of the class around it, and reflection leaves it open.
    static FieldInfo FieldOf(Type type, string method) {
      Type slots = SlotsOf(type);
      if (type.IsGenericType)
        slots = slots.MakeGenericType(type.GetGenericArguments());
      return slots.GetField(SlotPrefix + method);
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
