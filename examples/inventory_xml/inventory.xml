<inventory>
  <weapons>
    <item price="120.50" count="2">Longsword</item>
    <item price="0.10" count="300">Arrow</item>
    <item price="990" count="0">Épée of Dawn</item>
  </weapons>
  <supplies>
    <item price="3.25" count="12">Bread &amp; cheese</item>
  </supplies>
</inventory>
