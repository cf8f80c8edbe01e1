<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="king" tilewidth="120" tileheight="100" tilecount="4" columns="4">
 <image source="king.png" width="480" height="100"/>
 <tile id="0" type="enemy">
  <animation>
   <frame tileid="0" duration="160"/>
   <frame tileid="1" duration="160"/>
   <frame tileid="2" duration="160"/>
   <frame tileid="3" duration="160"/>
  </animation>
 </tile>
</tileset>
