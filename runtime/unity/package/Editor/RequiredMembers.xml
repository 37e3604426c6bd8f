<!-- What zmeta's native code finds by name, whatever the scripts use. The linker cannot see it. -->
<linker>
  <!-- All but XLua.SignatureLoader, which would bring cryptography into every Player. -->
  <assembly fullname="ZLua">
    <type fullname="ZLua.*" preserve="all"/>
    <type fullname="XLua.Lua*" preserve="all"/>
    <type fullname="XLua.Cast.*" preserve="all"/>
    <type fullname="XLua.Woven.*" preserve="all"/>
    <type fullname="XLua.RawObject" preserve="all"/>
  </assembly>
  <assembly fullname="mscorlib">
    <!-- tostring, == and to-be-closed variables. -->
    <type fullname="System.Object" preserve="all"/>
    <type fullname="System.IDisposable" preserve="all"/>
    <!-- Closing generics, xlua.tofunction, util.createdelegate, and the element types of arrays. -->
    <type fullname="System.Reflection.BindingFlags" preserve="fields"/>
    <type fullname="System.Type">
      <method name="GetMethod"/>
      <method name="MakeGenericType"/>
      <method name="GetElementType"/>
    </type>
    <type fullname="System.Reflection.MethodInfo">
      <method name="MakeGenericMethod"/>
      <method name="GetGenericArguments"/>
    </type>
    <!-- Errors in both directions. -->
    <type fullname="System.Exception">
      <method name=".ctor"/>
      <method name="get_Message"/>
    </type>
    <type fullname="System.InvalidOperationException">
      <method name=".ctor"/>
    </type>
    <type fullname="System.ObjectDisposedException">
      <method name=".ctor"/>
    </type>
    <!-- IL2CPP's stand-in for a string's constructors. -->
    <type fullname="System.String">
      <method name="CreateString"/>
    </type>
    <!-- Conversions. -->
    <type fullname="System.Nullable`1" preserve="all"/>
    <type fullname="System.DateTime" preserve="fields"/>
    <type fullname="System.Decimal">
      <method name="op_Implicit"/>
      <method name="op_Explicit"/>
    </type>
    <!-- pairs. -->
    <type fullname="System.Collections.IEnumerable" preserve="all"/>
    <type fullname="System.Collections.IEnumerator" preserve="all"/>
    <type fullname="System.Collections.Generic.IEnumerable`1" preserve="all"/>
    <type fullname="System.Collections.Generic.KeyValuePair`2" preserve="fields"/>
    <!-- `+` and `-` on delegates, in the xLua dialect. -->
    <type fullname="System.Delegate">
      <method name="Combine"/>
      <method name="Remove"/>
      <!-- util.createdelegate. -->
      <method name="CreateDelegate"/>
      <!-- A Lua function as a delegate of a type that HybridCLR loaded. -->
      <method name="CreateDelegate_internal"/>
      <!-- The function behind a delegate that returns to Lua. -->
      <field name="m_target"/>
    </type>
    <type fullname="System.MulticastDelegate">
      <field name="delegates"/>
    </type>
    <!-- Tables for lists and dictionaries, in that dialect. -->
    <type fullname="System.Collections.Generic.List`1">
      <method name="Add"/>
    </type>
    <type fullname="System.Collections.Generic.Dictionary`2">
      <method name="set_Item"/>
    </type>
    <!-- xlua.tofunction. -->
    <type fullname="System.Reflection.MemberInfo">
      <method name="get_DeclaringType"/>
      <method name="get_Name"/>
    </type>
    <!-- zlua.await. -->
    <type fullname="System.Threading.Tasks.Task">
      <method name="get_IsCompleted"/>
      <method name="GetAwaiter"/>
      <!-- A Lua function that gives a task. -->
      <method name="TrySetCanceled"/>
      <method name="TrySetException"/>
    </type>
    <type fullname="System.Threading.Tasks.Task`1">
      <method name="get_Result"/>
      <method signature="System.Void .ctor()"/>
      <method name="TrySetResult"/>
    </type>
    <type fullname="System.Runtime.CompilerServices.TaskAwaiter">
      <method name="GetResult"/>
    </type>
  </assembly>
  <assembly fullname="UnityEngine.CoreModule">
    <!-- zlua.is_null, and finding destroyed objects. -->
    <type fullname="UnityEngine.Object">
      <method name="op_Equality"/>
    </type>
  </assembly>
</linker>
