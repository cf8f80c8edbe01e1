<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="lift" tilewidth="120" tileheight="30" tilecount="1" columns="1">
 <image source="lift.png" width="120" height="30"/>
 <tile id="0" type="moving_platform">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
