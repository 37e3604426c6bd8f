<XLuaLists version="1">
  <Assembly name="Shapes">
    <Type fullName="Shapes.Shape`1"><PrivateAccessible/></Type>
    <Type fullName="ZLua.LuaAliasAttribute"><LuaCallCSharp/></Type>
  </Assembly>
</XLuaLists>
