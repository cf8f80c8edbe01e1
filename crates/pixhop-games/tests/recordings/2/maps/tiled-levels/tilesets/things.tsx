<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="32" tileheight="32" tilecount="32" columns="8">
 <image source="things.png" width="256" height="128"/>
 <tile id="0" type="collectible">
  <animation>
   <frame tileid="0" duration="90"/>
   <frame tileid="1" duration="90"/>
   <frame tileid="2" duration="90"/>
   <frame tileid="3" duration="90"/>
   <frame tileid="4" duration="90"/>
   <frame tileid="5" duration="90"/>
  </animation>
 </tile>
 <tile id="1" type="collectible">
  <animation>
   <frame tileid="1" duration="90"/>
   <frame tileid="2" duration="90"/>
   <frame tileid="3" duration="90"/>
   <frame tileid="4" duration="90"/>
   <frame tileid="5" duration="90"/>
   <frame tileid="0" duration="90"/>
  </animation>
 </tile>
 <tile id="2" type="collectible">
  <animation>
   <frame tileid="2" duration="90"/>
   <frame tileid="3" duration="90"/>
   <frame tileid="4" duration="90"/>
   <frame tileid="5" duration="90"/>
   <frame tileid="0" duration="90"/>
   <frame tileid="1" duration="90"/>
  </animation>
 </tile>
 <tile id="3" type="collectible">
  <animation>
   <frame tileid="3" duration="90"/>
   <frame tileid="4" duration="90"/>
   <frame tileid="5" duration="90"/>
   <frame tileid="0" duration="90"/>
   <frame tileid="1" duration="90"/>
   <frame tileid="2" duration="90"/>
  </animation>
 </tile>
 <tile id="4" type="collectible">
  <animation>
   <frame tileid="4" duration="90"/>
   <frame tileid="5" duration="90"/>
   <frame tileid="0" duration="90"/>
   <frame tileid="1" duration="90"/>
   <frame tileid="2" duration="90"/>
   <frame tileid="3" duration="90"/>
  </animation>
 </tile>
 <tile id="5" type="collectible">
  <animation>
   <frame tileid="5" duration="90"/>
   <frame tileid="0" duration="90"/>
   <frame tileid="1" duration="90"/>
   <frame tileid="2" duration="90"/>
   <frame tileid="3" duration="90"/>
   <frame tileid="4" duration="90"/>
  </animation>
 </tile>
 <tile id="6" type="heart"/>
 <tile id="7" type="double_jump"/>
 <tile id="8" type="key"/>
 <tile id="9" type="key">
  <properties>
   <property name="color" value="red"/>
  </properties>
 </tile>
 <tile id="10" type="key">
  <properties>
   <property name="color" value="blue"/>
  </properties>
 </tile>
 <tile id="11" type="key">
  <properties>
   <property name="color" value="green"/>
  </properties>
 </tile>
 <tile id="12" type="key">
  <properties>
   <property name="color" value="yellow"/>
  </properties>
 </tile>
 <tile id="13" type="key">
  <properties>
   <property name="color" value="purple"/>
  </properties>
 </tile>
 <tile id="14" type="key">
  <properties>
   <property name="color" value="orange"/>
  </properties>
 </tile>
 <tile id="15" type="wall_jump"/>
 <tile id="16" type="switch"/>
 <tile id="17" type="sign"/>
 <tile id="18" type="crate"/>
 <tile id="19" type="spring">
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="17" width="24" height="15"/>
  </objectgroup>
 </tile>
 <tile id="20" type="checkpoint"/>
 <tile id="21" type="light">
  <animation>
   <frame tileid="21" duration="180"/>
   <frame tileid="22" duration="180"/>
  </animation>
 </tile>
 <tile id="22" type="light">
  <animation>
   <frame tileid="22" duration="180"/>
   <frame tileid="21" duration="180"/>
  </animation>
 </tile>
 <tile id="24" type="enemy">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="11" width="28" height="21"/>
  </objectgroup>
  <animation>
   <frame tileid="24" duration="150"/>
   <frame tileid="25" duration="150"/>
   <frame tileid="26" duration="150"/>
   <frame tileid="25" duration="150"/>
  </animation>
 </tile>
 <tile id="25" type="enemy">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="11" width="28" height="21"/>
  </objectgroup>
  <animation>
   <frame tileid="25" duration="150"/>
   <frame tileid="26" duration="150"/>
   <frame tileid="25" duration="150"/>
   <frame tileid="24" duration="150"/>
  </animation>
 </tile>
 <tile id="26" type="enemy">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="11" width="28" height="21"/>
  </objectgroup>
  <animation>
   <frame tileid="26" duration="150"/>
   <frame tileid="25" duration="150"/>
   <frame tileid="24" duration="150"/>
   <frame tileid="25" duration="150"/>
  </animation>
 </tile>
 <tile id="27" type="enemy">
  <properties>
   <property name="chase" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="8" width="28" height="24"/>
  </objectgroup>
  <animation>
   <frame tileid="27" duration="260"/>
   <frame tileid="28" duration="260"/>
  </animation>
 </tile>
 <tile id="28" type="enemy">
  <properties>
   <property name="chase" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="8" width="28" height="24"/>
  </objectgroup>
  <animation>
   <frame tileid="28" duration="260"/>
   <frame tileid="27" duration="260"/>
  </animation>
 </tile>
 <tile id="29" type="enemy">
  <properties>
   <property name="fly" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="6" width="26" height="22"/>
  </objectgroup>
  <animation>
   <frame tileid="29" duration="140"/>
   <frame tileid="30" duration="140"/>
  </animation>
 </tile>
 <tile id="30" type="enemy">
  <properties>
   <property name="fly" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="6" width="26" height="22"/>
  </objectgroup>
  <animation>
   <frame tileid="30" duration="140"/>
   <frame tileid="29" duration="140"/>
  </animation>
 </tile>
</tileset>
