<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="extras" tilewidth="96" tileheight="28" tilecount="2" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="player">
  <image source="player.png" width="24" height="28"/>
 </tile>
 <tile id="1" type="moving_platform">
  <properties>
   <property name="dx" type="float" value="128"/>
  </properties>
  <image source="lift.png" width="96" height="24"/>
 </tile>
</tileset>
