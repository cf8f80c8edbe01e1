<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tall" tilewidth="32" tileheight="64" tilecount="16" columns="8">
 <image source="tall.png" width="256" height="128"/>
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
 <tile id="4" type="door">
  <properties>
   <property name="color" value="yellow"/>
  </properties>
 </tile>
 <tile id="5" type="door">
  <properties>
   <property name="color" value="purple"/>
  </properties>
 </tile>
 <tile id="6" type="door">
  <properties>
   <property name="color" value="orange"/>
  </properties>
 </tile>
 <tile id="8" type="goal">
  <animation>
   <frame tileid="8" duration="140"/>
   <frame tileid="9" duration="140"/>
   <frame tileid="10" duration="140"/>
   <frame tileid="11" duration="140"/>
  </animation>
 </tile>
 <tile id="9" type="goal">
  <animation>
   <frame tileid="9" duration="140"/>
   <frame tileid="10" duration="140"/>
   <frame tileid="11" duration="140"/>
   <frame tileid="8" duration="140"/>
  </animation>
 </tile>
 <tile id="10" type="goal">
  <animation>
   <frame tileid="10" duration="140"/>
   <frame tileid="11" duration="140"/>
   <frame tileid="8" duration="140"/>
   <frame tileid="9" duration="140"/>
  </animation>
 </tile>
 <tile id="11" type="goal">
  <animation>
   <frame tileid="11" duration="140"/>
   <frame tileid="8" duration="140"/>
   <frame tileid="9" duration="140"/>
   <frame tileid="10" duration="140"/>
  </animation>
 </tile>
 <tile id="12" type="portal">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="16" width="28" height="48"/>
  </objectgroup>
  <animation>
   <frame tileid="12" duration="110"/>
   <frame tileid="13" duration="110"/>
   <frame tileid="14" duration="110"/>
   <frame tileid="15" duration="110"/>
  </animation>
 </tile>
 <tile id="13" type="portal">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="16" width="28" height="48"/>
  </objectgroup>
  <animation>
   <frame tileid="13" duration="110"/>
   <frame tileid="14" duration="110"/>
   <frame tileid="15" duration="110"/>
   <frame tileid="12" duration="110"/>
  </animation>
 </tile>
 <tile id="14" type="portal">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="16" width="28" height="48"/>
  </objectgroup>
  <animation>
   <frame tileid="14" duration="110"/>
   <frame tileid="15" duration="110"/>
   <frame tileid="12" duration="110"/>
   <frame tileid="13" duration="110"/>
  </animation>
 </tile>
 <tile id="15" type="portal">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="16" width="28" height="48"/>
  </objectgroup>
  <animation>
   <frame tileid="15" duration="110"/>
   <frame tileid="12" duration="110"/>
   <frame tileid="13" duration="110"/>
   <frame tileid="14" duration="110"/>
  </animation>
 </tile>
</tileset>
