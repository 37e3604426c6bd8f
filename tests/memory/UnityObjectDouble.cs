using System;

namespace UnityEngine {
  // A test double, with what the engine's class does once it is destroyed.
  public class Object {
    bool isDestroyed;

    public static void Destroy(Object target) => target.isDestroyed = true;

    public string name =>
        isDestroyed ? throw new NullReferenceException("it has been destroyed") : "object";

    static bool IsGone(Object target) => (object)target == null || target.isDestroyed;

    public static bool operator ==(Object a, Object b) {
      return (IsGone(a) && IsGone(b)) || ReferenceEquals(a, b);
    }
    public static bool operator !=(Object a, Object b) => !(a == b);
    public override bool Equals(object other) => this == other as Object;
    public override int GetHashCode() => 0;
  }
}
