using System;
using System.Collections;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace ZMeta {
  // Delegates that call into a script. Each delegate type gets one emitted stub, which hands the
  // addresses of its arguments to the native callback handler.
  static unsafe class Callbacks {
    // As CallbackOutcome in callback.h.
    enum Outcome { Done, ScriptError, Disposed, WrongThread }

    const BindingFlags Own = BindingFlags.Static | BindingFlags.NonPublic;

    static readonly Hashtable Stubs = new Hashtable();

    [MethodImpl(MethodImplOptions.InternalCall)]
    static extern Outcome Dispatch(long id, void** arguments, void* result);

    [MethodImpl(MethodImplOptions.InternalCall)]
    static extern char* ReadFailure(int* length);

    static Delegate NewDelegate(Type type, object boxedId) {
      lock (Stubs) {
        var stub = (DynamicMethod)Stubs[type];
        if (stub == null)
          Stubs[type] = stub = Emit(type.GetMethod("Invoke"));
        return stub.CreateDelegate(type, boxedId);
      }
    }

    static DynamicMethod Emit(MethodInfo invoke) {
      ParameterInfo[] parameters = invoke.GetParameters();
      var types = new Type[parameters.Length + 1];
      types[0] = typeof(object);
      for (int i = 0; i < parameters.Length; i++) types[i + 1] = parameters[i].ParameterType;
      var stub = new DynamicMethod("lua", invoke.ReturnType, types, typeof(Callbacks), true);

      bool returns = invoke.ReturnType != typeof(void);
      ILGenerator il = stub.GetILGenerator();
      LocalBuilder arguments = il.DeclareLocal(typeof(IntPtr));
      LocalBuilder result = il.DeclareLocal(returns ? invoke.ReturnType : typeof(int));
      il.Emit(OpCodes.Ldc_I4, types.Length * IntPtr.Size);
      il.Emit(OpCodes.Localloc);
      il.Emit(OpCodes.Stloc, arguments);
      for (int i = 0; i < parameters.Length; i++) {
        il.Emit(OpCodes.Ldloc, arguments);
        il.Emit(OpCodes.Ldc_I4, i * IntPtr.Size);
        il.Emit(OpCodes.Add);
        il.Emit(OpCodes.Ldarga, (short)(i + 1));
        il.Emit(OpCodes.Stind_I);
      }
      il.Emit(OpCodes.Ldarg_0);
      il.Emit(OpCodes.Ldloc, arguments);
      il.Emit(OpCodes.Ldloca, result);
      il.Emit(OpCodes.Call, typeof(Callbacks).GetMethod("Call", Own));
      if (returns)
        il.Emit(OpCodes.Ldloc, result);
      il.Emit(OpCodes.Ret);
      return stub;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static void Call(object boxedId, void** arguments, void* result) {
      Outcome outcome = Dispatch((long)boxedId, arguments, result);
      if (outcome != Outcome.Done)
        Throw(outcome);
    }

    static void Throw(Outcome outcome) {
      int length;
      char* text = ReadFailure(&length);
      var message = new string(text, 0, length);
      if (outcome == Outcome.Disposed)
        throw new ObjectDisposedException(null, message);
      if (outcome == Outcome.WrongThread)
        throw new InvalidOperationException(message);
      Type type = Type.GetType("ZLua.LuaScriptException, ZLua") ?? typeof(Exception);
      throw(Exception) Activator.CreateInstance(type, message);
    }
  }
}
