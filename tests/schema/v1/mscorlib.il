// The source of mscorlib.zmeta: only what Shapes needs, since the real one's plan is 500 kB.
.assembly mscorlib {}

.class public System.Object {
  .method public virtual hidebysig newslot instance string ToString() { ldnull ret }
}
.class public abstract System.ValueType extends System.Object {}
.class public abstract System.Enum extends System.ValueType {}
.class public abstract System.MulticastDelegate extends System.Object {}
.class public sealed System.String extends System.Object {}
.class public sealed System.AsyncCallback extends System.MulticastDelegate {}
.class public interface abstract System.IAsyncResult {}
.class public sealed System.Void extends System.ValueType {}
.class public sealed System.Byte extends System.ValueType {}
.class public sealed System.Int32 extends System.ValueType {}
.class public sealed System.UInt64 extends System.ValueType {}
.class public sealed System.Single extends System.ValueType {}
.class public sealed System.Double extends System.ValueType {}
.class public sealed System.Decimal extends System.ValueType {}
.class public sealed System.TypedReference extends System.ValueType {}
