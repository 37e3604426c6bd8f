using System;
using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;

namespace ZMeta.Weaver {

  /// <summary>What Cecil leaves to its users: types and members in other terms than their own.
  /// </summary>
  static class Signatures {
    /// <summary>It throws a message where Cecil would give null.</summary>
    public static TypeDefinition Definition(this TypeReference type) {
      return type.Resolve() ??
             throw new WeavingException($"the type {type} is not in {type.Scope.Name}");
    }

    public static string ReflectionName(this TypeReference type) => type.FullName.Replace('/', '+');

    public static bool Has(this ICustomAttributeProvider owner, string attribute) {
      return owner.Find(attribute) != null;
    }

    public static CustomAttribute Find(this ICustomAttributeProvider owner, string attribute) {
      return owner.CustomAttributes.FirstOrDefault(own => own.AttributeType.FullName == attribute);
    }

    public static TypeReference Unmodified(this TypeReference type) {
      return type is IModifierType modified ? modified.ElementType.Unmodified() : type;
    }

    /// <summary>The type of the value that a parameter gives or takes.</summary>
    public static TypeReference ValueType(this ParameterDefinition parameter) {
      TypeReference type = parameter.ParameterType.Unmodified();
      return type is ByReferenceType reference ? reference.ElementType.Unmodified() : type;
    }

    public static TypeReference Close(this TypeReference type,
                                      IEnumerable<TypeReference> arguments) {
      var closed = new GenericInstanceType(type);
      foreach (TypeReference argument in arguments) closed.GenericArguments.Add(argument);
      return closed.HasGenericArguments ? closed : type;
    }

    /// <summary>As C# declares it: each of several dimensions starts at 0.</summary>
    public static ArrayType ArrayOf(this TypeReference element, int rank) {
      var array = new ArrayType(element, rank);
      for (int i = 0; rank > 1 && i < rank; i++) array.Dimensions[i] = new ArrayDimension(0, null);
      return array;
    }

    /// <summary>The type as its own methods name it.</summary>
    public static TypeReference Self(this TypeDefinition type) =>
        type.Close(type.GenericParameters);

    public static FieldReference On(this FieldDefinition field, TypeReference owner) {
      return owner.IsGenericInstance ? new FieldReference(field.Name, field.FieldType, owner)
                                     : field;
    }

    /// <summary>The method as a member of <paramref name="owner"/>, which is its type, perhaps
    /// closed, as <paramref name="module"/> names it.</summary>
    public static MethodReference On(this MethodDefinition method, TypeReference owner,
                                     ModuleDefinition module) {
      if (!owner.IsGenericInstance)
        return module.ImportReference(method);
      var named = new MethodReference(method.Name, module.TypeSystem.Void, owner) {
        HasThis = method.HasThis, CallingConvention = method.CallingConvention
      };
      foreach (GenericParameter parameter in method.GenericParameters)
        named.GenericParameters.Add(new GenericParameter(parameter.Name, named));
      Func<GenericParameter, TypeReference> own = parameter =>
          (parameter.Type == GenericParameterType.Method
               ? named.GenericParameters
               : method.DeclaringType.GenericParameters)[parameter.Position];
      named.ReturnType = module.Translate(method.ReturnType, own);
      foreach (ParameterDefinition parameter in method.Parameters)
        named.Parameters.Add(
            new ParameterDefinition(module.Translate(parameter.ParameterType, own)));
      return named;
    }

    /// <summary>Imports a type from a member of <paramref name="owner"/>, with that one's arguments
    /// in place of its parameters, and those of <paramref name="method"/> for a method's.</summary>
    public static TypeReference InTermsOf(this ModuleDefinition module, TypeReference type,
                                          TypeReference owner, MethodReference method = null) {
      return module.Translate(
          type,
          parameter => parameter.Type == GenericParameterType.Method
                           ? method.GenericParameters[parameter.Position]
                           : ((GenericInstanceType)owner).GenericArguments[parameter.Position]);
    }

    static TypeReference Translate(this ModuleDefinition module, TypeReference type,
                                   Func<GenericParameter, TypeReference> argumentFor) {
      Func<TypeReference, TypeReference> inner = part => module.Translate(part, argumentFor);
      if (type is GenericParameter parameter)
        return argumentFor(parameter);
      if (type is GenericInstanceType closed)
        return inner(closed.ElementType).Close(closed.GenericArguments.Select(inner));
      if (type is ByReferenceType reference)
        return new ByReferenceType(inner(reference.ElementType));
      if (type is PointerType pointer)
        return new PointerType(inner(pointer.ElementType));
      if (type is RequiredModifierType required)
        return new RequiredModifierType(inner(required.ModifierType), inner(required.ElementType));
      if (type is OptionalModifierType optional)
        return new OptionalModifierType(inner(optional.ModifierType), inner(optional.ElementType));
      if (type is ArrayType array)
        return inner(array.ElementType).ArrayOf(array.Rank);
      return module.ImportReference(type);
    }
  }

}
