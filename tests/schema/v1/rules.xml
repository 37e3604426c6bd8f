<ZLuaMarshalAs version="1">
  <Assembly name="Shapes">
    <Type fullName="Shapes.Point">
      <MarshalAs type="Table" members="X,Y?"/>
    </Type>
    <Type fullName="Shapes.Circle">
      <Method name=".ctor">
        <Param index="1"><MarshalAs type="UserData"/></Param>
      </Method>
    </Type>
  </Assembly>
</ZLuaMarshalAs>
