<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tall" tilewidth="40" tileheight="80" tilecount="16" columns="8">
 <image source="tall.png" width="320" height="160"/>
 <tile id="0" type="door"/>
 <tile id="1" type="door">
  <properties>
   <property name="color" value="red"/>
  </properties>
 </tile>
 <tile id="2" type="door">
  <properties>
   <property name="color" value="blue"/>
  </properties>
 </tile>
 <tile id="3" type="door">
  <properties>
   <property name="color" value="green"/>
  </properties>
 </tile>
 <tile id="12" type="portal">
  <animation>
   <frame tileid="12" duration="120"/>
   <frame tileid="13" duration="120"/>
   <frame tileid="14" duration="120"/>
   <frame tileid="15" duration="120"/>
  </animation>
 </tile>
</tileset>
