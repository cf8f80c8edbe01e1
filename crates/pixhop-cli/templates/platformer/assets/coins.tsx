<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="coins" tilewidth="56" tileheight="56" tilecount="6" columns="6">
 <tileoffset x="-4" y="4"/>
 <image source="coins.png" width="336" height="56"/>
 <tile id="0" type="collectible">
  <objectgroup><object id="1" x="12" y="12" width="32" height="32"/></objectgroup>
  <animation>
   <frame tileid="0" duration="100"/><frame tileid="1" duration="100"/><frame tileid="2" duration="100"/>
   <frame tileid="3" duration="100"/><frame tileid="4" duration="100"/><frame tileid="5" duration="100"/>
  </animation>
 </tile>
</tileset>
