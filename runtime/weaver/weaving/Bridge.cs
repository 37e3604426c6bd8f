using System;
using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace ZMeta.Weaver {

  /// <summary>Writes the class by which a Lua table implements an interface.</summary>
  sealed class Bridge {
    readonly ModuleDefinition module;
    readonly Support support;
    readonly Frames frames;
    readonly TypeDefinition type;
    readonly HashSet<string> implemented = new HashSet<string>();

    Bridge(ModuleDefinition module, Support support, Frames frames, TypeDefinition type) {
      this.module = module;
      this.support = support;
      this.frames = frames;
      this.type = type;
    }

    /// <param name="contract">A closed interface, as the module names it.</param>
    /// <returns>The new class, or null if the module has it already or none can exist.</returns>
    public static TypeDefinition Add(TypeReference contract, ModuleDefinition module,
                                     Support support, Frames frames) {
      string name = WovenNames.Bridge(Spell(contract));
      int dot = name.LastIndexOf('.');
      string space = dot < 0 ? "" : name.Remove(dot);
      name = name.Substring(dot + 1);
      if (module.GetType(space, name) != null || HasStaticDuties(contract.Definition()))
        return null;
      var type = new TypeDefinition(space, name, TypeAttributes.Public | TypeAttributes.Sealed,
                                    support.Bridge);
      module.Types.Add(type);
      var bridge = new Bridge(module, support, frames, type);
      bridge.AddConstructor();
      bridge.Implement(contract);
      return type;
    }

    static bool HasStaticDuties(TypeDefinition contract) {
      return contract.Methods.Any(method => method.IsStatic && method.IsAbstract) ||
             contract.Interfaces.Any(other => HasStaticDuties(other.InterfaceType.Definition()));
    }

    // As Type.ToString does.
    static string Spell(TypeReference type) {
      if (type is ArrayType array)
        return $"{Spell(array.ElementType)}[{new string(',', array.Rank - 1)}]";
      return type is GenericInstanceType closed
                 ? $"{Spell(closed.ElementType)}[{string.Join(",", closed.GenericArguments.Select(Spell))}]"
                 : type.ReflectionName();
    }

    // Nothing calls it, but a linker strips the methods of a class that has no constructor left.
    void AddConstructor() {
      var constructor = new MethodDefinition(
          ".ctor",
          MethodAttributes.Private | MethodAttributes.SpecialName | MethodAttributes.RTSpecialName,
          module.TypeSystem.Void);
      constructor.CustomAttributes.Add(support.Preserve());
      type.CustomAttributes.Add(support.Preserve());
      type.Methods.Add(constructor);
      ILProcessor il = constructor.Body.GetILProcessor();
      il.Emit(OpCodes.Ldarg_0);
      il.Emit(OpCodes.Call, support.BridgeConstructor);
      il.Emit(OpCodes.Ret);
    }

    void Implement(TypeReference contract) {
      if (!implemented.Add(contract.FullName))
        return;
      type.Interfaces.Add(new InterfaceImplementation(contract));
      TypeDefinition definition = contract.Definition();
      foreach (MethodDefinition declared in definition.Methods) {
        if (declared.IsVirtual && declared.HasThis && !declared.IsFinal)
          WriteBody(Declare(declared, contract), declared, contract);
      }
      foreach (InterfaceImplementation inherited in definition.Interfaces)
        Implement(module.InTermsOf(inherited.InterfaceType, contract));
    }

    MethodDefinition Declare(MethodDefinition declared, TypeReference contract) {
      var method = new MethodDefinition($"{Spell(contract)}.{declared.Name}",
                                        MethodAttributes.Private | MethodAttributes.Final |
                                            MethodAttributes.Virtual | MethodAttributes.NewSlot |
                                            MethodAttributes.HideBySig,
                                        module.TypeSystem.Void);
      type.Methods.Add(method);
      method.Overrides.Add(declared.On(contract, module));
      Func<TypeReference, TypeReference> own = other => module.InTermsOf(other, contract, method);
      foreach (GenericParameter parameter in declared.GenericParameters) {
        method.GenericParameters.Add(
            new GenericParameter(parameter.Name, method) { Attributes = parameter.Attributes });
      }
      foreach (GenericParameter parameter in declared.GenericParameters) {
        foreach (GenericParameterConstraint constraint in parameter.Constraints) {
          method.GenericParameters[parameter.Position].Constraints.Add(
              new GenericParameterConstraint(own(constraint.ConstraintType)));
        }
      }
      method.ReturnType = own(declared.ReturnType);
      foreach (ParameterDefinition parameter in declared.Parameters) {
        ParameterAttributes direction =
            parameter.Attributes & (ParameterAttributes.In | ParameterAttributes.Out);
        method.Parameters.Add(
            new ParameterDefinition(parameter.Name, direction, own(parameter.ParameterType)));
      }
      return method;
    }

    // A property is a field of the table. Anything else, an indexer's or an event's accessor too,
    // is a function in it.
    void WriteBody(MethodDefinition method, MethodDefinition declared, TypeReference contract) {
      ILProcessor il = method.Body.GetILProcessor();
      if (!LuaCall.IsPossible(method)) {
        il.Emit(OpCodes.Ldstr, method.Name);
        il.Emit(OpCodes.Call, support.Refuse);
        il.Emit(OpCodes.Throw);
        return;
      }
      PropertyDefinition property = declared.DeclaringType.Properties.FirstOrDefault(
          own => !own.HasParameters && (own.GetMethod == declared || own.SetMethod == declared));
      il.Emit(OpCodes.Ldarg_0);
      il.Emit(OpCodes.Ldstr, property?.Name ?? declared.Name);
      if (property == null) {
        foreach (Instruction instruction in LuaCall.ForBridge(method, declared, frames))
          il.Append(instruction);
      } else if (declared.IsGetter) {
        il.Emit(OpCodes.Call, support.GetProperty(method.ReturnType.Unmodified()));
      } else {
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Call, support.SetProperty(method.Parameters[0].ValueType()));
      }
      il.Emit(OpCodes.Ret);
    }
  }

}
