using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace ZMeta.Weaver {

  /// <summary>The code by which a method passes its own values on to Lua.</summary>
  sealed class LuaCall {
    const string IsReadOnly = "System.Runtime.CompilerServices.IsReadOnlyAttribute";
    const int AllowsRefStruct = 0x20;
    static readonly string[] StackOnlyTypes = { "System.TypedReference", "System.ArgIterator",
                                                "System.RuntimeArgumentHandle" };

    readonly MethodDefinition method;
    readonly List<Instruction> code = new List<Instruction>();
    readonly List<Passing> values = new List<Passing>();
    readonly List<TypeReference> types = new List<TypeReference>();

    LuaCall(MethodDefinition method) => this.method = method;

    /// <summary>Whether each value that the method takes or gives can lie in a frame.</summary>
    public static bool IsPossible(MethodDefinition method) {
      var crossing = method.Parameters.Select(parameter => parameter.ValueType())
                         .Append(method.ReturnType.Unmodified());
      return method.CallingConvention != MethodCallingConvention.VarArg &&
             (method.HasThis ? crossing.Append(method.DeclaringType) : crossing).All(CanCross);
    }

    /// <summary>The code starts with a Callee and a name on the stack, and ends with the result.
    /// </summary>
    public static IEnumerable<Instruction> ForFix(MethodDefinition method, Frames frames) {
      var call = new LuaCall(method);
      if (method.HasThis)
        call.PassThis();
      return call.Finish(method, frames);
    }

    /// <summary>The same, for a method that implements <paramref name="declared"/>. The runtime
    /// passes the table for <c>this</c>.</summary>
    public static IEnumerable<Instruction> ForBridge(MethodDefinition method,
                                                     MethodDefinition declared, Frames frames) {
      return new LuaCall(method).Finish(declared, frames);
    }

    public static Instruction LoadArgument(ParameterDefinition parameter) {
      OpCode[] shortest = { OpCodes.Ldarg_0, OpCodes.Ldarg_1, OpCodes.Ldarg_2, OpCodes.Ldarg_3 };
      return parameter.Sequence < shortest.Length ? Instruction.Create(shortest[parameter.Sequence])
                                                  : Instruction.Create(OpCodes.Ldarg, parameter);
    }

    static bool CanCross(TypeReference type) {
      if (type.IsPointer || type.IsFunctionPointer || type.IsByReference ||
          StackOnlyTypes.Contains(type.FullName)) {
        return false;
      }
      if (type is GenericParameter parameter)
        return ((int)parameter.Attributes & AllowsRefStruct) == 0;
      return !type.IsValueType || type.IsPrimitive ||
             !type.Definition().Has("System.Runtime.CompilerServices.IsByRefLikeAttribute");
    }

    IEnumerable<Instruction> Finish(MethodDefinition declared, Frames frames) {
      foreach (ParameterDefinition parameter in method.Parameters)
        Pass(parameter, declared.Parameters[parameter.Index]);
      TypeReference result = method.ReturnType.Unmodified();
      if (result.MetadataType != MetadataType.Void)
        Add(Passing.Result, result);
      return code.Append(Instruction.Create(OpCodes.Call, frames.Runner(values, types)));
    }

    // What a fix does to a struct is copied back, as if it had worked on the struct itself.
    void PassThis() {
      TypeDefinition type = method.DeclaringType;
      code.Add(Instruction.Create(OpCodes.Ldarg_0));
      if (type.IsValueType && !type.Has(IsReadOnly) && !method.Has(IsReadOnly))
        Add(Passing.Self, type.Self());
      else
        PassValue(type.Self(), isReference: type.IsValueType);
    }

    // A constructor's fix runs after the constructor, and must not undo what that gave back.
    void Pass(ParameterDefinition parameter, ICustomAttributeProvider declared) {
      code.Add(LoadArgument(parameter));
      bool isReference = parameter.ParameterType.Unmodified().IsByReference;
      if (isReference && !declared.Has(IsReadOnly) && !method.IsConstructor)
        Add(parameter.IsOut && !parameter.IsIn ? Passing.Out : Passing.Ref, parameter.ValueType());
      else if (declared.Has("System.ParamArrayAttribute"))
        values.Add(Passing.Params);
      else
        PassValue(parameter.ValueType(), isReference);
    }

    // An object reaches Lua as its own class, so methods that differ only in those share their
    // code.
    void PassValue(TypeReference type, bool isReference) {
      if (isReference)
        code.Add(Instruction.Create(OpCodes.Ldobj, type));
      bool isObject = !type.IsValueType && !type.IsGenericParameter;
      Add(Passing.In, isObject ? method.Module.TypeSystem.Object : type);
    }

    void Add(Passing value, TypeReference type) {
      values.Add(value);
      types.Add(type);
    }
  }

}
