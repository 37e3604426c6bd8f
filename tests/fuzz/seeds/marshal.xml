<ZLuaMarshalAs version="1">
  <Assembly name="Shapes">
    <Type fullName="Shapes.Point">
      <Field name="X"><MarshalAs type="OpaqueValue"/></Field>
      <Method name="op_Addition">
        <Param index="0"><MarshalAs type="UnpackedValues" members="X,Y"/></Param>
        <Return><MarshalAs type="Table" members="X?"/></Return>
      </Method>
    </Type>
    <Type fullName="Shapes.Circle">
      <Property name="Size"><MarshalAs type="Default"/></Property>
    </Type>
  </Assembly>
</ZLuaMarshalAs>
