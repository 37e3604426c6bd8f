<XLuaLists version="1">
  <Assembly name="Farm">
    <Type fullName="Cellar.Vault">
      <PrivateAccessible/>
      <BlackList name="alarm"/>
    </Type>
  </Assembly>
  <Assembly name="mscorlib">
    <Type fullName="System.Collections.Generic.List`1"><PrivateAccessible/></Type>
  </Assembly>
</XLuaLists>
