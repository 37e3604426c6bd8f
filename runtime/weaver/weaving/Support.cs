using System;
using System.Linq;
using Mono.Cecil;

namespace ZMeta.Weaver {

  /// <summary>
  /// References to what woven code uses of ZLua.dll and the class library. They are spelt out,
  /// since an assembly that a list names may have been compiled without ZLua.dll.
  /// </summary>
  sealed class Support {
    readonly ModuleDefinition module;

    public Support(ModuleDefinition module) => this.module = module;

    TypeSystem Core => module.TypeSystem;

    public TypeReference Array => CoreType("Array");
    public TypeReference ValueType => CoreType("ValueType");
    public TypeReference Callee => ZLuaType("XLua.Woven", "Callee");
    public TypeReference Fix => ZLuaType("XLua.Woven", "Fix");
    public TypeReference Bridge => ZLuaType("XLua.Woven", "Bridge");

    public MethodReference Call =>
        Method(Callee, "Call", Core.Boolean, CoreType("RuntimeTypeHandle", isStruct: true),
               new ByReferenceType(Core.IntPtr));
    public MethodReference Spread =>
        Static(Method(Callee, "Spread", new ArrayType(Core.Object), Array));

    public FieldReference NameOfFix => new FieldReference("Name", Core.String, Fix);
    public FieldReference IsSuspended => new FieldReference("IsSuspended", Core.Boolean, Fix);
    public MethodReference Defer => Method(Fix, "Defer", Core.Void, Core.Object);

    public MethodReference BridgeConstructor => Method(Bridge, ".ctor", Core.Void);
    public MethodReference Refuse =>
        Static(Method(Bridge, "Refuse", CoreType("Exception"), Core.String));

    public MethodReference GetProperty(TypeReference type) {
      return OfBridge("Get", type, (method, own) => method.ReturnType = own);
    }

    public MethodReference SetProperty(TypeReference type) {
      return OfBridge("Set", type,
                      (method, own) => method.Parameters.Add(new ParameterDefinition(own)));
    }

    public CustomAttribute Preserve() {
      return new CustomAttribute(
          Method(ZLuaType("XLua.Woven", "PreserveAttribute"), ".ctor", Core.Void));
    }

    // Cecil would need ZLua.dll to encode the enum, so the blob is given: a prolog, the flags, and
    // no named arguments.
    public CustomAttribute Hotfix(int flags) {
      MethodReference constructor = Method(ZLuaType("XLua", "HotfixAttribute"), ".ctor", Core.Void,
                                           ZLuaType("XLua", "HotfixFlag", isStruct: true));
      var blob = new byte[] { 1, 0 }.Concat(BitConverter.GetBytes(flags)).Concat(new byte[2]);
      return new CustomAttribute(constructor, blob.ToArray());
    }

    public static int FlagsOf(CustomAttribute hotfix) => BitConverter.ToInt32(hotfix.GetBlob(), 2);

    MethodReference OfBridge(string name, TypeReference argument,
                             Action<MethodReference, GenericParameter> finish) {
      MethodReference method = Method(Bridge, name, Core.Void, Core.String);
      method.GenericParameters.Add(new GenericParameter("T", method));
      finish(method, method.GenericParameters[0]);
      return new GenericInstanceMethod(method) { GenericArguments = { argument } };
    }

    TypeReference CoreType(string name, bool isStruct = false) {
      return new TypeReference("System", name, module, Core.CoreLibrary, isStruct);
    }

    TypeReference ZLuaType(string space, string name, bool isStruct = false) {
      AssemblyNameReference zlua = module.AssemblyReferences.FirstOrDefault(r => r.Name == "ZLua");
      if (zlua == null)
        module.AssemblyReferences.Add(zlua = new AssemblyNameReference("ZLua", new Version()));
      return new TypeReference(space, name, module, zlua, isStruct);
    }

    static MethodReference Method(TypeReference owner, string name, TypeReference result,
                                  params TypeReference[] parameters) {
      var method = new MethodReference(name, result, owner) { HasThis = true };
      foreach (TypeReference type in parameters)
        method.Parameters.Add(new ParameterDefinition(type));
      return method;
    }

    static MethodReference Static(MethodReference method) {
      method.HasThis = false;
      return method;
    }
  }

}
