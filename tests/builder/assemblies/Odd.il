// What no C# compiler writes, or mcs cannot.
.assembly extern mscorlib {}
.assembly extern Core {}
.assembly extern Mirror {}
.assembly Odd {}

.class extern forwarder Core.Point { .assembly extern Core }

.class public System.Runtime.CompilerServices.IsExternalInit extends [mscorlib]System.Object {}
.class private Odd.Secret extends [mscorlib]System.Object {
  .method public instance void Inherited() { ret }
}
.class public Odd.Heir extends Odd.Secret {}

.class public Odd.Members extends [mscorlib]System.Object {
  .field public int32 Both
  .field public int32& Reference
  .field public int32 modreq([mscorlib]System.Runtime.CompilerServices.IsVolatile) Volatile
  .method public instance void Both() { ret }
  .method public instance void Length(string text) { ret }
  .method public instance void Length(valuetype [mscorlib]System.ReadOnlySpan`1<char> text) { ret }
  .method public instance vararg void Print() { ret }
  .method public instance void Typed(typedref reference) { ret }
  .method public instance void Leak(class Odd.Secret secret) { ret }
  .method public instance void Gone(class [Core]Core.Gone gone) { ret }
  .method public instance void Modified(int32 modreq([mscorlib]System.Random) x) { ret }
  .method public instance void Call(method void *(int32) callee) { ret }
  .method public static int32& ByRef([in] int32& both, [out] int32& result, [in] int32& input) {
    .param [3]
    .custom instance void [mscorlib]System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor()
    ldarg.0
    ret
  }

  .method public specialname instance int32 get_Fixed() { ldc.i4.0 ret }
  .method public specialname instance void
      modreq(System.Runtime.CompilerServices.IsExternalInit) set_Fixed(int32 v) { ret }
  .property instance int32 Fixed() {
    .get instance int32 Odd.Members::get_Fixed()
    .set instance void modreq(System.Runtime.CompilerServices.IsExternalInit)
        Odd.Members::set_Fixed(int32)
  }
}

.class public Odd.Deep extends [mscorlib]System.Object {
  .field public int32 Shallow
  .method public specialname instance void set_Tower(
      int32[][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][]
           [][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][] v) { ret }
}

// These lead back to themselves through Mirror.il.
.class public Odd.Circle extends [Mirror]Mirror.Circle {
  .method public instance void Own() { ret }
}
.class public Odd.Spiral`1<T> extends class [Mirror]Mirror.Spiral`1<!0[]> {}
.class public interface abstract Odd.ISpiral`1<T> implements class [Mirror]Mirror.ISpiral`1<!0[]> {}
.class extern forwarder Odd.Nowhere { .assembly extern Mirror }
