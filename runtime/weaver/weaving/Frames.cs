using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace ZMeta.Weaver {

  /// <summary>How one value of a call crosses. The letters make up a frame's name.</summary>
  enum Passing { In = 'i', Ref = 'r', Out = 'o', Params = 'p', Self = 's', Result = 'R' }

  /// <summary>
  /// The generic structs that carry a call's values to Lua and back, with no boxing. All methods
  /// whose values pass alike share one. runtime/lua/delegates/woven_calls.cc reads the fields.
  /// </summary>
  sealed class Frames {
    const string Prefix = "<>Frame_";

    readonly ModuleDefinition module;
    readonly Support support;
    readonly Dictionary<string, TypeDefinition> byName;

    public Frames(ModuleDefinition module, Support support) {
      this.module = module;
      this.support = support;
      byName = module.Types.Where(type => type.Name.StartsWith(Prefix)).ToDictionary(t => t.Name);
    }

    /// <summary>A static method that takes a Callee, a name and then each value but the result,
    /// and makes the call.</summary>
    /// <param name="types">One for each value but a params array.</param>
    public MethodReference Runner(IList<Passing> values, IList<TypeReference> types) {
      string name = Prefix + string.Concat(values.Select(value => (char)value)) +
                    (types.Count > 0 ? "`" + types.Count : "");
      if (!byName.TryGetValue(name, out TypeDefinition frame))
        byName[name] = frame = NewFrame(name, values);
      return frame.Methods.Single().On(frame.Close(types), module);
    }

    TypeDefinition NewFrame(string name, IList<Passing> values) {
      var frame = new TypeDefinition(
          "", name, TypeAttributes.Sealed | TypeAttributes.SequentialLayout, support.ValueType);
      module.Types.Add(frame);
      foreach (Passing value in values.Where(value => value != Passing.Params))
        frame.GenericParameters.Add(
            new GenericParameter("T" + frame.GenericParameters.Count, frame));
      new RunnerWriter(frame, support).Write(values);
      return frame;
    }

    sealed class RunnerWriter {
      readonly TypeDefinition frame;
      readonly Support support;
      readonly MethodDefinition run;
      readonly ILProcessor il;
      readonly VariableDefinition local;

      public RunnerWriter(TypeDefinition frame, Support support) {
        this.frame = frame;
        this.support = support;
        run = new MethodDefinition("Run", MethodAttributes.Assembly | MethodAttributes.Static,
                                   Core.Void);
        frame.Methods.Add(run);
        run.Body.InitLocals = true;
        run.Body.Variables.Add(local = new VariableDefinition(frame.Self()));
        il = run.Body.GetILProcessor();
      }

      TypeSystem Core => frame.Module.TypeSystem;

      public void Write(IList<Passing> values) {
        ParameterDefinition callee = Parameter(support.Callee);
        FieldReference type = Field("type", Core.IntPtr);
        Fill("name", Core.String, Parameter(Core.String));
        var types = new Queue<TypeReference>(frame.GenericParameters);
        var returned = new List<KeyValuePair<ParameterDefinition, FieldReference>>();
        FieldReference result = null;
        int inputs = 0, outputs = values.Contains(Passing.Result) ? 1 : 0;
        foreach (Passing value in values) {
          if (value == Passing.Params) {
            Fill("rest", new ArrayType(Core.Object), Parameter(support.Array), support.Spread);
          } else if (value == Passing.Result) {
            result = Field("out0", run.ReturnType = types.Dequeue());
          } else if (value == Passing.In) {
            Fill("in" + inputs++, types.Peek(), Parameter(types.Dequeue()));
          } else {
            TypeReference own = types.Dequeue();
            ParameterDefinition place = Parameter(new ByReferenceType(own));
            if (value == Passing.Ref)
              Fill("in" + inputs++, own, place);
            FieldReference field =
                value == Passing.Self ? Fill("self", own, place) : Field("out" + outputs++, own);
            returned.Add(new KeyValuePair<ParameterDefinition, FieldReference>(place, field));
          }
        }

        il.Emit(OpCodes.Ldarg, callee);
        il.Emit(OpCodes.Ldtoken, frame.Self());
        il.Emit(OpCodes.Ldloca, local);
        il.Emit(OpCodes.Ldflda, type);
        il.Emit(OpCodes.Callvirt, support.Call);
        var afterSelf = Instruction.Create(OpCodes.Nop);
        il.Emit(OpCodes.Brfalse, afterSelf);
        if (values.Contains(Passing.Self)) {
          CopyBack(returned[0]);
          returned.RemoveAt(0);
        }
        il.Append(afterSelf);
        returned.ForEach(CopyBack);
        if (result != null)
          Load(result);
        il.Emit(OpCodes.Ret);
      }

      ParameterDefinition Parameter(TypeReference type) {
        var parameter =
            new ParameterDefinition("value" + run.Parameters.Count, ParameterAttributes.None, type);
        run.Parameters.Add(parameter);
        return parameter;
      }

      FieldReference Field(string name, TypeReference type) {
        var field = new FieldDefinition(name, FieldAttributes.Private, type);
        frame.Fields.Add(field);
        return field.On(frame.Self());
      }

      FieldReference Fill(string name, TypeReference type, ParameterDefinition source,
                          MethodReference conversion = null) {
        FieldReference field = Field(name, type);
        il.Emit(OpCodes.Ldloca, local);
        il.Emit(OpCodes.Ldarg, source);
        if (source.ParameterType.IsByReference)
          il.Emit(OpCodes.Ldobj, type);
        if (conversion != null)
          il.Emit(OpCodes.Call, conversion);
        il.Emit(OpCodes.Stfld, field);
        return field;
      }

      void CopyBack(KeyValuePair<ParameterDefinition, FieldReference> output) {
        il.Emit(OpCodes.Ldarg, output.Key);
        Load(output.Value);
        il.Emit(OpCodes.Stobj, output.Value.FieldType);
      }

      void Load(FieldReference field) {
        il.Emit(OpCodes.Ldloca, local);
        il.Emit(OpCodes.Ldfld, field);
      }
    }
  }

}
