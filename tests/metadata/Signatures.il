// What Roslyn and other compilers write, but mcs does not.
.assembly extern mscorlib {}
.assembly Signatures { .ver 1:2:3:4 }

.class public Tag`1<T> extends [mscorlib]System.Attribute {
  .method public specialname rtspecialname instance void .ctor(!0 'value') { ret }
}

.class public Shapes`1<T> extends [mscorlib]System.Object {
  .custom instance void class Tag`1<int16>::.ctor(!0) = (01 00 FE FF 00 00)

  .field public int32 modreq([mscorlib]System.Runtime.CompilerServices.IsVolatile) Volatile
  .field public void** Pointer
  .field public !0[0...,0...,0...][] Grids
  .field public valuetype [mscorlib]System.ValueTuple`3<int32[2...5,-1...1], class Tag`1<!0>, string> Tuple
  .field public method unmanaged cdecl int32 *(native int, native unsigned int) Callback

  .method public static void In(int32& modreq([mscorlib]System.Runtime.InteropServices.InAttribute) x) { ret }
  .method public instance void modreq([mscorlib]System.Runtime.CompilerServices.IsExternalInit) Init(
      int32 modopt([mscorlib]System.Runtime.CompilerServices.IsLong)
            modopt([mscorlib]System.Runtime.CompilerServices.IsConst) x) { ret }
  .method public static !!1 Generic<A, B>(!!0 a, typedref b, method void *(object) c, bool d) { ldnull throw }
  .method public static vararg void Print(string format) { ret }

  .method public static void CallPrint() {
    ldnull
    ldc.i4.0
    call vararg void [mscorlib]System.Console::Write(string, ..., int32)
    ret
  }
}
