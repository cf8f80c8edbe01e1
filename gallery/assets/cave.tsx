<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="cave" tilewidth="32" tileheight="32" tilecount="16" columns="8">
 <image source="cave.png" width="256" height="64"/>
 <tile id="3" type="cracked"/>
 <tile id="4" type="one_way"/>
 <tile id="8"><animation><frame tileid="8" duration="160"/><frame tileid="9" duration="160"/></animation></tile>
</tileset>
