// The other half of each cycle in Odd.il.
.assembly extern Odd {}
.assembly Mirror {}

.class public Mirror.Circle extends [Odd]Odd.Circle {}
.class public Mirror.Spiral`1<T> extends class [Odd]Odd.Spiral`1<!0> {}
.class public interface abstract Mirror.ISpiral`1<T> implements class [Odd]Odd.ISpiral`1<!0> {}
.class extern forwarder Odd.Nowhere { .assembly extern Odd }
