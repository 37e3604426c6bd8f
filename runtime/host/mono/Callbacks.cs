using System;
using System.Collections;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace ZMeta {
  // Delegates that call into a script. Each delegate type gets one emitted stub, which hands the
  // addresses of its arguments to the native callback handler.
  public static unsafe class Callbacks {
    // As CallbackOutcome in callback.h.
    enum Outcome { Done, ScriptError, Disposed, WrongThread }

    static readonly Hashtable Stubs = new Hashtable();
    static ModuleBuilder targets;
    static int targetCount;

    [MethodImpl(MethodImplOptions.InternalCall)]
    static extern Outcome Dispatch(long id, void** arguments, void* result);

    [MethodImpl(MethodImplOptions.InternalCall)]
    static extern char* ReadFailure(int* length);

    [MethodImpl(MethodImplOptions.InternalCall)]
    static extern void ForgetFailure();

    [MethodImpl(MethodImplOptions.InternalCall)]
    static extern IntPtr TakeException();

    static Type TargetType(Type type) {
      MethodInfo stub = StubOf(type);
      return stub.IsStatic ? typeof(ZLua.CallbackTarget) : stub.DeclaringType;
    }

    static Delegate NewDelegate(Type type, object target) => StubOf(type).CreateDelegate(type,
                                                                                         target);

    static MethodInfo StubOf(Type type) {
      lock (Stubs) {
        var stub = (MethodInfo)Stubs[type];
        if (stub == null)
          Stubs[type] = stub = Emit(type.GetMethod("Invoke"));
        return stub;
      }
    }

    // DynamicInvoke copies the arguments for a static method that has a target, and so loses what
    // it writes to a by-ref. Only then is the stub an instance method, which costs more to emit.
    static MethodInfo Emit(MethodInfo invoke) {
      Type[] parameters = Array.ConvertAll(invoke.GetParameters(), each => each.ParameterType);
      return Array.Exists(parameters, each => each.IsByRef)
                 ? EmitInstanceStub(invoke.ReturnType, parameters)
                 : EmitStaticStub(invoke.ReturnType, parameters);
    }

    static MethodInfo EmitStaticStub(Type returned, Type[] parameters) {
      var types = new Type[parameters.Length + 1];
      types[0] = typeof(ZLua.CallbackTarget);
      parameters.CopyTo(types, 1);
      var stub = new DynamicMethod("lua", returned, types, typeof(Callbacks), true);
      FieldInfo id = types[0].GetField("id", BindingFlags.Instance | BindingFlags.NonPublic);
      EmitBody(stub.GetILGenerator(), returned, parameters.Length, id);
      return stub;
    }

    static MethodInfo EmitInstanceStub(Type returned, Type[] parameters) {
      if (targets == null) {
        var name = new AssemblyName("ZMeta.CallbackTargets");
        targets = AppDomain.CurrentDomain.DefineDynamicAssembly(name, AssemblyBuilderAccess.Run)
                      .DefineDynamicModule(name.Name);
      }
      TypeBuilder target = targets.DefineType(
          "Target" + targetCount++, TypeAttributes.Sealed | TypeAttributes.SequentialLayout);
      FieldInfo id = target.DefineField("id", typeof(long), FieldAttributes.Private);
      target.DefineField("reach", typeof(object), FieldAttributes.Private);
      target.DefineField("made", typeof(object), FieldAttributes.Private);
      ILGenerator il = target.DefineMethod("lua", MethodAttributes.Public, returned, parameters)
                           .GetILGenerator();
      EmitBody(il, returned, parameters.Length, id);
      return target.CreateType().GetMethod("lua");
    }

    // Argument 0 is the delegate's target, which has the field `id`.
    static void EmitBody(ILGenerator il, Type returned, int parameterCount, FieldInfo id) {
      bool returns = returned != typeof(void);
      LocalBuilder arguments = il.DeclareLocal(typeof(IntPtr));
      bool isScalar = returned.IsPrimitive || returned.IsEnum || returned.IsPointer;
      LocalBuilder result = il.DeclareLocal(returns && !isScalar ? returned : typeof(long));
      il.Emit(OpCodes.Ldc_I4, (parameterCount + 1) * IntPtr.Size);
      il.Emit(OpCodes.Localloc);
      il.Emit(OpCodes.Stloc, arguments);
      for (int i = 0; i < parameterCount; i++) {
        il.Emit(OpCodes.Ldloc, arguments);
        il.Emit(OpCodes.Ldc_I4, i * IntPtr.Size);
        il.Emit(OpCodes.Add);
        il.Emit(OpCodes.Ldarga, (short)(i + 1));
        il.Emit(OpCodes.Stind_I);
      }
      il.Emit(OpCodes.Ldarg_0);
      il.Emit(OpCodes.Ldfld, id);
      il.Emit(OpCodes.Ldloc, arguments);
      il.Emit(OpCodes.Ldloca, result);
      il.Emit(OpCodes.Call, typeof(Callbacks).GetMethod("Call"));
      if (returns) {
        il.Emit(OpCodes.Ldloca, result);
        il.Emit(OpCodes.Ldobj, returned.IsPointer ? typeof(IntPtr) : returned);
      }
      il.Emit(OpCodes.Ret);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Call(long id, void** arguments, void* result) {
      Outcome outcome = Dispatch(id, arguments, result);
      if (outcome != Outcome.Done)
        Throw(outcome);
    }

    static void Throw(Outcome outcome) {
      IntPtr root = TakeException();
      if (root != IntPtr.Zero)
        throw ZLua.ScriptErrors.Take(root);
      int length;
      char* text = ReadFailure(&length);
      var message = new string(text, 0, length);
      ForgetFailure();
      if (outcome == Outcome.Disposed)
        throw new ObjectDisposedException(null, message);
      if (outcome == Outcome.WrongThread)
        throw new InvalidOperationException(message);
      Type type = Type.GetType("ZLua.LuaScriptException, ZLua") ?? typeof(ZLua.LuaScriptException);
      throw(Exception) Activator.CreateInstance(type, message);
    }
  }
}
