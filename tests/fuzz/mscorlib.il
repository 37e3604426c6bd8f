// A core library small enough to be planned for every input. What it lacks, the builder leaves out.
.assembly mscorlib {}

.class public System.Object {
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public virtual hidebysig newslot instance string ToString() { ldnull ret }
}
.class public abstract System.ValueType extends System.Object {}
.class public abstract System.Enum extends System.ValueType {}
.class public abstract System.Array extends System.Object {}
.class public abstract System.Attribute extends System.Object {}
.class public abstract System.MulticastDelegate extends System.Object {}
.class public sealed System.String extends System.Object {}
.class public sealed System.Void extends System.ValueType {}
.class public sealed System.Boolean extends System.ValueType {}
.class public sealed System.Char extends System.ValueType {}
.class public sealed System.Byte extends System.ValueType {}
.class public sealed System.Int32 extends System.ValueType {}
.class public sealed System.Int64 extends System.ValueType {}
.class public sealed System.UInt64 extends System.ValueType {}
.class public sealed System.IntPtr extends System.ValueType {}
.class public sealed System.Single extends System.ValueType {}
.class public sealed System.Double extends System.ValueType {}
.class public sealed System.Decimal extends System.ValueType {}
.class public sealed System.Nullable`1<valuetype .ctor T> extends System.ValueType {}
.class public sealed System.Action`1<T> extends System.MulticastDelegate {
  .method public virtual instance void Invoke(!0 item) runtime {}
}
.class public interface abstract System.Collections.Generic.IEnumerable`1<T> {}
.class public System.Collections.Generic.List`1<T> extends System.Object
    implements class System.Collections.Generic.IEnumerable`1<!0> {
  .method public instance void Add(!0 item) { ret }
}
