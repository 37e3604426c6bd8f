using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace ZMeta.Weaver {

  /// <summary>The private methods behind <c>base(self):Method()</c>.</summary>
  static class BaseCall {
    /// <summary>Adds one if the method overrides or hides one that has code.</summary>
    public static void AddFor(MethodDefinition method, Support support) {
      if (!method.HasThis || method.IsConstructor || method.HasGenericParameters)
        return;
      ModuleDefinition module = method.Module;
      for (TypeReference owner = method.DeclaringType.BaseType; owner != null;) {
        TypeDefinition definition = owner.Definition();
        MethodDefinition replaced =
            definition.Methods.FirstOrDefault(candidate => IsReplacedBy(method, candidate, owner));
        if (replaced != null) {
          if (!replaced.IsAbstract)
            Add(method, replaced, owner, support);
          return;
        }
        owner = definition.BaseType == null ? null : module.InTermsOf(definition.BaseType, owner);
      }
    }

    static bool IsReplacedBy(MethodDefinition method, MethodDefinition candidate,
                             TypeReference owner) {
      bool isInternal = candidate.IsAssembly || candidate.IsFamilyAndAssembly;
      return candidate.Name == method.Name && candidate.HasThis &&
             !candidate.HasGenericParameters && !candidate.IsPrivate &&
             (!isInternal || candidate.Module == method.Module) &&
             candidate.Parameters
                 .Select(own => method.Module.InTermsOf(own.ParameterType, owner).FullName)
                 .SequenceEqual(method.Parameters.Select(own => own.ParameterType.FullName));
    }

    static void Add(MethodDefinition method, MethodDefinition replaced, TypeReference owner,
                    Support support) {
      TypeDefinition type = method.DeclaringType;
      var call = new MethodDefinition(WovenNames.BaseCall(type.ReflectionName(), method.Name),
                                      MethodAttributes.Private | MethodAttributes.HideBySig,
                                      type.Module.InTermsOf(replaced.ReturnType, owner));
      call.CustomAttributes.Add(support.Preserve());
      type.Methods.Add(call);

      ILProcessor il = call.Body.GetILProcessor();
      il.Emit(OpCodes.Ldarg_0);
      if (type.IsValueType) {
        il.Emit(OpCodes.Ldobj, type.Self());
        il.Emit(OpCodes.Box, type.Self());
      }
      foreach (ParameterDefinition parameter in method.Parameters) {
        call.Parameters.Add(Copy(parameter, replaced.Parameters[parameter.Index]));
        il.Append(LuaCall.LoadArgument(call.Parameters.Last()));
      }
      il.Emit(OpCodes.Call, replaced.On(owner, type.Module));
      il.Emit(OpCodes.Ret);
    }

    // As in C#, the defaults are the base's. One that is no constant, as a decimal, must be given.
    static ParameterDefinition Copy(ParameterDefinition parameter, ParameterDefinition replaced) {
      var copy = new ParameterDefinition(
          parameter.Name, parameter.Attributes & (ParameterAttributes.In | ParameterAttributes.Out),
          parameter.ParameterType) { IsOptional = replaced.HasConstant };
      if (replaced.HasConstant)
        copy.Constant = replaced.Constant;
      foreach (CustomAttribute attribute in parameter.CustomAttributes)
        copy.CustomAttributes.Add(attribute);
      return copy;
    }
  }

}
