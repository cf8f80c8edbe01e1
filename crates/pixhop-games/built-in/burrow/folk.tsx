<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="folk" tilewidth="60" tileheight="60" tilecount="24" columns="8">
 <image source="folk.png" width="480" height="180"/>
 <tile id="0" type="friend">
  <animation>
   <frame tileid="0" duration="700"/>
   <frame tileid="1" duration="400"/>
  </animation>
 </tile>
 <tile id="2" type="friend">
  <animation>
   <frame tileid="2" duration="700"/>
   <frame tileid="3" duration="400"/>
  </animation>
 </tile>
 <tile id="4" type="friend">
  <animation>
   <frame tileid="4" duration="1800"/>
   <frame tileid="5" duration="200"/>
  </animation>
 </tile>
 <tile id="6" type="friend">
  <animation>
   <frame tileid="6" duration="1200"/>
   <frame tileid="7" duration="1200"/>
  </animation>
 </tile>
 <tile id="8" type="friend">
  <animation>
   <frame tileid="8" duration="400"/>
   <frame tileid="9" duration="300"/>
  </animation>
 </tile>
 <tile id="10" type="enemy">
  <properties>
   <property name="leap" type="float" value="3"/>
  </properties>
  <animation>
   <frame tileid="10" duration="400"/>
   <frame tileid="11" duration="400"/>
  </animation>
 </tile>
 <tile id="12" type="enemy">
  <properties>
   <property name="sight" type="int" value="9"/>
   <property name="throw" type="float" value="2.2"/>
  </properties>
  <animation>
   <frame tileid="12" duration="500"/>
   <frame tileid="13" duration="500"/>
  </animation>
 </tile>
 <tile id="14" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="12" y="12" width="36" height="36"/>
  </objectgroup>
  <animation>
   <frame tileid="14" duration="110"/>
   <frame tileid="15" duration="110"/>
  </animation>
 </tile>
 <tile id="16" type="collectible">
  <animation>
   <frame tileid="16" duration="700"/>
   <frame tileid="17" duration="200"/>
  </animation>
 </tile>
 <tile id="18" type="goal">
  <animation>
   <frame tileid="18" duration="300"/>
   <frame tileid="19" duration="300"/>
  </animation>
 </tile>
 <tile id="20" type="enemy">
  <properties>
   <property name="fly" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="20" duration="70"/>
   <frame tileid="21" duration="70"/>
  </animation>
 </tile>
 <tile id="22" type="enemy">
  <properties>
   <property name="hearts" type="int" value="2"/>
   <property name="speed" type="int" value="85"/>
  </properties>
  <animation>
   <frame tileid="22" duration="160"/>
   <frame tileid="23" duration="160"/>
  </animation>
 </tile>
</tileset>
