using System;
using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace ZMeta.Weaver {

  /// <summary>Makes each method of a type look for a fix.</summary>
  sealed class FixableType {
    // Those of XLua.HotfixFlag that matter here. The rest only chose among xLua's ways to do this.
    const int IgnoreProperty = 1 << 2, IgnoreNotPublic = 1 << 3, IgnoreCompilerGenerated = 1 << 7,
              NoBaseProxy = 1 << 8;

    static readonly Dictionary<string, OpCode> OpCodesByName =
        typeof(OpCodes).GetFields().Select(f => (OpCode)f.GetValue(null)).ToDictionary(c => c.Name);

    readonly TypeDefinition type;
    readonly int flags;
    readonly Support support;
    readonly Frames frames;
    // The slots have a class of their own, so that reading one starts no static constructor.
    readonly TypeDefinition slots;

    public FixableType(TypeDefinition type, int flags, Support support, Frames frames) {
      this.type = type;
      this.flags = flags;
      this.support = support;
      this.frames = frames;
      slots = new TypeDefinition(
          "", WovenNames.SlotsClass,
          TypeAttributes.NestedPrivate | TypeAttributes.Abstract | TypeAttributes.Sealed,
          type.Module.TypeSystem.Object);
    }

    public static bool IsWoven(TypeDefinition type) {
      return type.NestedTypes.Any(nested => nested.Name == WovenNames.SlotsClass);
    }

    public void Weave() {
      foreach (GenericParameter parameter in type.GenericParameters)
        slots.GenericParameters.Add(new GenericParameter(parameter.Name, slots));
      type.NestedTypes.Add(slots);
      foreach (MethodDefinition method in type.Methods.Where(IsFixable).ToArray()) {
        if (method.IsConstructor)
          CallFixLast(method);
        else
          CallFixFirst(method);
        if (!Is(NoBaseProxy) && !IsFinalizer(method))
          BaseCall.AddFor(method, support);
      }
    }

    bool Is(int flag) => (flags & flag) != 0;

    bool IsFixable(MethodDefinition method) {
      return method.HasBody && method.Name != ".cctor" && !method.Name.StartsWith("<") &&
             !(Is(IgnoreNotPublic) && !method.IsPublic) &&
             !(Is(IgnoreProperty) && (method.IsGetter || method.IsSetter)) &&
             !(Is(IgnoreCompilerGenerated) &&
               method.Has("System.Runtime.CompilerServices.CompilerGeneratedAttribute")) &&
             LuaCall.IsPossible(method);
    }

    static bool IsFinalizer(MethodDefinition method) {
      return method.Name == "Finalize" && method.IsVirtual && !method.HasParameters;
    }

    // Branches and handlers name instructions, so those that named the first one still do.
    void CallFixFirst(MethodDefinition method) {
      ILProcessor il = method.Body.GetILProcessor();
      Instruction first = method.Body.Instructions[0];
      foreach (Instruction instruction in CallFix(method, otherwise: first))
        il.InsertBefore(first, instruction);
    }

    // Each `ret` becomes a longer instruction, after which a short branch may no longer reach.
    void CallFixLast(MethodDefinition method) {
      MethodBody body = method.Body;
      var end = Instruction.Create(OpCodes.Ret);
      Instruction[] epilogue = CallFix(method, otherwise: end).Append(end).ToArray();
      foreach (Instruction instruction in body.Instructions) {
        if (instruction.OpCode == OpCodes.Ret) {
          instruction.OpCode = OpCodes.Br;
          instruction.Operand = epilogue[0];
        } else if (instruction.OpCode.OperandType == OperandType.ShortInlineBrTarget) {
          string name = instruction.OpCode.Name;
          instruction.OpCode = OpCodesByName[name.Remove(name.Length - ".s".Length)];
        }
      }
      foreach (ExceptionHandler handler in body.ExceptionHandlers)
        handler.HandlerEnd = handler.HandlerEnd ?? epilogue[0];
      foreach (Instruction instruction in epilogue) body.Instructions.Add(instruction);
    }

    // The slot is read once, since another thread may empty it.
    IEnumerable<Instruction> CallFix(MethodDefinition method, Instruction otherwise) {
      var fix = new VariableDefinition(support.Fix);
      method.Body.Variables.Add(fix);
      Func<Instruction> load = () => Instruction.Create(OpCodes.Ldloc, fix);
      var check = new[] {
        Instruction.Create(OpCodes.Ldsfld, SlotOf(method.Name)),
        Instruction.Create(OpCodes.Stloc, fix),
        load(),
        Instruction.Create(OpCodes.Brfalse, otherwise),
        load(),
      };
      if (IsFinalizer(method)) {
        return check.Append(Instruction.Create(OpCodes.Ldarg_0))
            .Append(Instruction.Create(OpCodes.Callvirt, support.Defer));
      }
      return check
          .Concat(new[] {
            Instruction.Create(OpCodes.Ldfld, support.IsSuspended),
            Instruction.Create(OpCodes.Brtrue, otherwise),
            load(),
            load(),
            Instruction.Create(OpCodes.Ldfld, support.NameOfFix),
          })
          .Concat(LuaCall.ForFix(method, frames))
          .Append(Instruction.Create(OpCodes.Ret));
    }

    // Overloads share a slot, as they share a fix.
    FieldReference SlotOf(string method) {
      string name = WovenNames.Slot(method);
      FieldDefinition slot = slots.Fields.FirstOrDefault(field => field.Name == name);
      if (slot == null) {
        slot =
            new FieldDefinition(name, FieldAttributes.Public | FieldAttributes.Static, support.Fix);
        slots.Fields.Add(slot);
      }
      return slot.On(slots.Close(type.GenericParameters));
    }
  }

}
