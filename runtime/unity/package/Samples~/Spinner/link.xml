<!-- spinner.lua reaches these through a parameter, which `zmeta link-xml` cannot follow. -->
<linker>
  <assembly fullname="UnityEngine.CoreModule">
    <type fullname="UnityEngine.Object">
      <method name="get_name"/>
    </type>
    <type fullname="UnityEngine.Transform">
      <method name="Rotate"/>
    </type>
  </assembly>
</linker>
