<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="cave" tilewidth="32" tileheight="32" tilecount="16" columns="8">
 <image source="cave.png" width="256" height="64"/>
 <tile id="3" type="cracked"/>
 <tile id="4" type="one_way"/>
 <tile id="7" type="crate"/>
 <tile id="8" type="torch"><animation><frame tileid="8" duration="160"/><frame tileid="9" duration="160"/></animation></tile>
 <tile id="10" type="beetle"><animation><frame tileid="10" duration="150"/><frame tileid="11" duration="150"/></animation></tile>
 <tile id="12" type="gate"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="13" type="lever"/>
 <tile id="14" type="boots"/>
 <tile id="15" type="carrot"/>
</tileset>
