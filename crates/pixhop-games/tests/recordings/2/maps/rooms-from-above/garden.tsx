<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="garden" tilewidth="32" tileheight="32" tilecount="16" columns="8">
 <image source="garden.png" width="256" height="64"/>
 <tile id="0" type="decoration"/>
 <tile id="1" type="decoration"/>
 <tile id="2" type="decoration"/>
 <tile id="3" type="decoration"/>
 <tile id="4" type="decoration"/>
 <tile id="5" type="solid">
  <animation>
   <frame tileid="5" duration="500"/>
   <frame tileid="6" duration="500"/>
  </animation>
 </tile>
 <tile id="6" type="solid">
  <animation>
   <frame tileid="6" duration="500"/>
   <frame tileid="5" duration="500"/>
  </animation>
 </tile>
 <tile id="7" type="solid"/>
 <tile id="8" type="collectible"/>
 <tile id="9" type="decoration"/>
 <tile id="10" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="10" width="32" height="22"/>
  </objectgroup>
 </tile>
 <tile id="11" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="12" width="24" height="18"/>
  </objectgroup>
 </tile>
 <tile id="12" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="12" width="24" height="18"/>
  </objectgroup>
 </tile>
 <tile id="13" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="12" width="24" height="18"/>
  </objectgroup>
 </tile>
 <tile id="14" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="12" width="24" height="18"/>
  </objectgroup>
 </tile>
 <tile id="15" type="decoration"/>
</tileset>
