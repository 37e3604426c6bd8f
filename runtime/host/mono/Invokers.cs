using System;
using System.Collections;
using System.Reflection;
using System.Reflection.Emit;
using System.Threading;

namespace ZMeta {
  // Emits, for one method or static field, a trampoline with the shape of the native Callee::Entry.
  static class Invokers {
    static readonly Type[] Parameters = { typeof(IntPtr), typeof(IntPtr), typeof(IntPtr) };

    // Keeps the code alive, and shares it among Lua states. Not generic: that is less to compile.
    static readonly Hashtable Emitted = new Hashtable();

    // Returns the invoker's MonoMethod.
    static IntPtr For(MemberInfo member, bool virtually) {
      var field = member as FieldInfo;
      IntPtr handle =
          field != null ? field.FieldHandle.Value : ((MethodBase)member).MethodHandle.Value;
      object key = handle.ToInt64() + (virtually ? 1 : 0);
      lock (Emitted) {
        var invoker = (DynamicMethod)Emitted[key];
        if (invoker == null)
          Emitted[key] = invoker = Emit(member, virtually);
        return invoker.MethodHandle.Value;
      }
    }

    delegate bool Entry(IntPtr callee, IntPtr arguments, IntPtr result);

    static DynamicMethod Emit(MemberInfo member, bool virtually) {
      var invoker = new DynamicMethod("zmeta", typeof(bool), Parameters, typeof(Invokers), true);
      ILGenerator il = invoker.GetILGenerator();
      il.DeclareLocal(typeof(bool));
      il.BeginExceptionBlock();
      if (member is FieldInfo)
        EmitRead(il, (FieldInfo)member);
      else
        EmitCall(il, (MethodBase)member, virtually);
      il.Emit(OpCodes.Ldc_I4_1);
      il.Emit(OpCodes.Stloc_0);
      il.BeginCatchBlock(typeof(object));
      il.Emit(OpCodes.Ldarg_2);
      il.Emit(OpCodes.Call, new Catcher(Caught).Method);
      il.EndExceptionBlock();
      il.Emit(OpCodes.Ldloc_0);
      il.Emit(OpCodes.Ret);
      invoker.CreateDelegate(typeof(Entry));  // The public way to have it finished.
      return invoker;
    }

    static void EmitRead(ILGenerator il, FieldInfo field) {
      il.Emit(OpCodes.Ldarg_2);
      il.Emit(OpCodes.Ldsfld, field);
      il.Emit(OpCodes.Stobj, AsStored(field.FieldType));
    }

    static void EmitCall(ILGenerator il, MethodBase method, bool virtually) {
      Type owner = method.DeclaringType;
      Type result = method.IsConstructor ? owner : ((MethodInfo)method).ReturnType;
      if (result != typeof(void))
        il.Emit(OpCodes.Ldarg_2);

      int index = method.IsStatic ? 0 : 1;
      if (!method.IsStatic && !method.IsConstructor)
        EmitLoad(il, 0, owner.IsValueType ? typeof(IntPtr) : owner);
      foreach (ParameterInfo parameter in method.GetParameters())
        EmitLoad(il, index++, parameter.ParameterType);

      if (method.IsConstructor)
        il.Emit(OpCodes.Newobj, (ConstructorInfo)method);
      else
        il.Emit(virtually ? OpCodes.Callvirt : OpCodes.Call, (MethodInfo)method);
      if (result != typeof(void))
        il.Emit(OpCodes.Stobj, AsStored(result));
    }

    static void EmitLoad(ILGenerator il, int index, Type type) {
      il.Emit(OpCodes.Ldarg_1);
      il.Emit(OpCodes.Ldc_I4, index * IntPtr.Size);
      il.Emit(OpCodes.Add);
      il.Emit(OpCodes.Ldind_I);
      il.Emit(OpCodes.Ldobj, AsStored(type));
    }

    static Type AsStored(Type type) {
      return type.IsByRef || type.IsPointer ? typeof(IntPtr) : type;
    }

    delegate void Catcher(object thrown, out object result);

    static void Caught(object thrown, out object result) {
      // An abort would be thrown again at the end of the handler, into native frames.
      if (thrown is ThreadAbortException)
        Thread.ResetAbort();
      result = thrown;
    }
  }
}
