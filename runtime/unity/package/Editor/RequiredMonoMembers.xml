<!-- What the Mono host needs besides RequiredMembers.xml. libzmeta carries two assemblies that
     emit code for calls, and the linker never sees them. -->
<linker>
  <assembly fullname="mscorlib">
    <type fullname="System.Action">
      <method name=".ctor"/>
    </type>
    <type fullname="System.Action`1">
      <method name=".ctor"/>
    </type>
    <type fullname="System.Action`2">
      <method name=".ctor"/>
    </type>
    <type fullname="System.Activator">
      <method name="CreateInstance"/>
    </type>
    <type fullname="System.AggregateException">
      <method name=".ctor"/>
    </type>
    <type fullname="System.AppDomain">
      <method name="DefineDynamicAssembly"/>
      <method name="get_CurrentDomain"/>
    </type>
    <type fullname="System.Array">
      <method name="ConvertAll"/>
      <method name="CopyTo"/>
      <method name="Exists"/>
    </type>
    <type fullname="System.AsyncCallback" preserve="nothing"/>
    <type fullname="System.Boolean" preserve="nothing"/>
    <type fullname="System.Collections.Generic.IEnumerable`1" preserve="nothing"/>
    <type fullname="System.Collections.Hashtable">
      <method name=".ctor"/>
      <method name="get_Item"/>
      <method name="set_Item"/>
    </type>
    <type fullname="System.Collections.IEnumerator" preserve="nothing"/>
    <type fullname="System.Converter`2">
      <method name=".ctor"/>
    </type>
    <type fullname="System.Delegate">
      <method name="CreateDelegate"/>
      <method name="get_Method"/>
      <method name="get_Target"/>
    </type>
    <type fullname="System.Enum" preserve="nothing"/>
    <type fullname="System.Exception">
      <method name=".ctor"/>
      <method name="GetType"/>
      <method name="get_InnerException"/>
      <method name="get_Message"/>
      <method name="get_StackTrace"/>
    </type>
    <type fullname="System.GC">
      <method name="ReRegisterForFinalize"/>
    </type>
    <type fullname="System.IAsyncResult" preserve="nothing"/>
    <type fullname="System.Int32" preserve="nothing"/>
    <type fullname="System.Int64" preserve="nothing"/>
    <type fullname="System.IntPtr">
      <method name="ToInt64"/>
      <field name="Zero"/>
      <method name="get_Size"/>
      <method name="op_Inequality"/>
    </type>
    <type fullname="System.InvalidOperationException">
      <method name=".ctor"/>
    </type>
    <type fullname="System.MulticastDelegate" preserve="nothing"/>
    <type fullname="System.NotSupportedException">
      <method name=".ctor"/>
    </type>
    <type fullname="System.Object">
      <method name=".ctor"/>
      <method name="Finalize"/>
      <method name="GetType"/>
    </type>
    <type fullname="System.ObjectDisposedException">
      <method name=".ctor"/>
    </type>
    <type fullname="System.OperationCanceledException">
      <method name=".ctor"/>
      <method name="get_CancellationToken"/>
    </type>
    <type fullname="System.Predicate`1">
      <method name=".ctor"/>
    </type>
    <type fullname="System.Reflection.AssemblyName">
      <method name=".ctor"/>
      <method name="get_Name"/>
    </type>
    <type fullname="System.Reflection.Binder" preserve="nothing"/>
    <type fullname="System.Reflection.BindingFlags" preserve="nothing"/>
    <type fullname="System.Reflection.ConstructorInfo" preserve="nothing"/>
    <type fullname="System.Reflection.Emit.AssemblyBuilder">
      <method name="DefineDynamicModule"/>
    </type>
    <type fullname="System.Reflection.Emit.AssemblyBuilderAccess" preserve="nothing"/>
    <type fullname="System.Reflection.Emit.DynamicMethod">
      <method name=".ctor"/>
      <method name="GetILGenerator"/>
    </type>
    <type fullname="System.Reflection.Emit.FieldBuilder" preserve="nothing"/>
    <type fullname="System.Reflection.Emit.ILGenerator">
      <method name="BeginCatchBlock"/>
      <method name="BeginExceptionBlock"/>
      <method name="DeclareLocal"/>
      <method name="Emit"/>
      <method name="EndExceptionBlock"/>
    </type>
    <type fullname="System.Reflection.Emit.Label" preserve="nothing"/>
    <type fullname="System.Reflection.Emit.LocalBuilder" preserve="nothing"/>
    <type fullname="System.Reflection.Emit.MethodBuilder">
      <method name="GetILGenerator"/>
    </type>
    <type fullname="System.Reflection.Emit.ModuleBuilder">
      <method name="DefineType"/>
    </type>
    <type fullname="System.Reflection.Emit.OpCode" preserve="nothing"/>
    <type fullname="System.Reflection.Emit.OpCodes" preserve="fields"/>
    <type fullname="System.Reflection.Emit.TypeBuilder">
      <method name="CreateType"/>
      <method name="DefineField"/>
      <method name="DefineMethod"/>
    </type>
    <type fullname="System.Reflection.FieldAttributes" preserve="nothing"/>
    <type fullname="System.Reflection.FieldInfo">
      <method name="get_FieldHandle"/>
      <method name="get_FieldType"/>
      <method name="op_Inequality"/>
    </type>
    <type fullname="System.Reflection.MemberInfo">
      <method name="get_DeclaringType"/>
    </type>
    <type fullname="System.Reflection.MethodAttributes" preserve="nothing"/>
    <type fullname="System.Reflection.MethodBase">
      <method name="GetParameters"/>
      <method name="Invoke"/>
      <method name="get_IsConstructor"/>
      <method name="get_IsStatic"/>
      <method name="get_MethodHandle"/>
    </type>
    <type fullname="System.Reflection.MethodInfo">
      <method name="CreateDelegate"/>
      <method name="get_ReturnType"/>
      <method name="op_Equality"/>
    </type>
    <type fullname="System.Reflection.Module">
      <method name="op_Equality"/>
    </type>
    <type fullname="System.Reflection.ParameterInfo">
      <method name="get_ParameterType"/>
    </type>
    <type fullname="System.Reflection.ParameterModifier" preserve="nothing"/>
    <type fullname="System.Reflection.TypeAttributes" preserve="nothing"/>
    <type fullname="System.Runtime.CompilerServices.RuntimeHelpers">
      <method name="RunClassConstructor"/>
    </type>
    <type fullname="System.Runtime.InteropServices.GCHandle">
      <method name="Free"/>
      <method name="FromIntPtr"/>
      <method name="get_Target"/>
    </type>
    <type fullname="System.Runtime.Serialization.SerializationInfo" preserve="nothing"/>
    <type fullname="System.Runtime.Serialization.StreamingContext" preserve="nothing"/>
    <type fullname="System.RuntimeFieldHandle">
      <method name="get_Value"/>
    </type>
    <type fullname="System.RuntimeMethodHandle">
      <method name="GetFunctionPointer"/>
      <method name="get_Value"/>
    </type>
    <type fullname="System.RuntimeTypeHandle" preserve="nothing"/>
    <type fullname="System.String">
      <method name=".ctor"/>
      <method name="Concat"/>
      <field name="Empty"/>
      <method name="StartsWith"/>
    </type>
    <type fullname="System.Threading.CancellationToken" preserve="nothing"/>
    <type fullname="System.Threading.CancellationTokenSource">
      <method name=".ctor"/>
      <method name="Cancel"/>
      <method name="get_Token"/>
    </type>
    <type fullname="System.Threading.Monitor">
      <method name="Enter"/>
      <method name="Exit"/>
    </type>
    <type fullname="System.Threading.Tasks.Task">
      <method name="ContinueWith"/>
      <method name="get_AsyncState"/>
    </type>
    <type fullname="System.Threading.Tasks.TaskContinuationOptions" preserve="nothing"/>
    <type fullname="System.Threading.Tasks.TaskScheduler">
      <method name=".ctor"/>
    </type>
    <type fullname="System.Threading.Tasks.Task`1" preserve="nothing"/>
    <type fullname="System.Threading.Thread">
      <method name="ResetAbort"/>
    </type>
    <type fullname="System.Threading.ThreadAbortException" preserve="nothing"/>
    <type fullname="System.Type">
      <method name="GetField"/>
      <method name="GetMethod"/>
      <method name="GetType"/>
      <method name="GetTypeFromHandle"/>
      <method name="MakeGenericType"/>
      <method name="get_AssemblyQualifiedName"/>
      <method name="get_IsByRef"/>
      <method name="get_IsEnum"/>
      <method name="get_IsGenericType"/>
      <method name="get_IsPointer"/>
      <method name="get_IsPrimitive"/>
      <method name="get_IsValueType"/>
      <method name="op_Equality"/>
      <method name="op_Inequality"/>
    </type>
    <type fullname="System.Void" preserve="nothing"/>
    <!-- Mono reads the attributes of those assemblies, and complains of any that is absent. -->
    <type fullname="System.Runtime.CompilerServices.CompilerGeneratedAttribute">
      <method name=".ctor"/>
    </type>
    <type fullname="System.Runtime.CompilerServices.RuntimeCompatibilityAttribute">
      <method name=".ctor"/>
    </type>
    <type fullname="System.Security.UnverifiableCodeAttribute">
      <method name=".ctor"/>
    </type>
  </assembly>
</linker>
