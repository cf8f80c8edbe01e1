<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="garden-tall" tilewidth="32" tileheight="32" tilecount="36" columns="9">
 <image source="garden-tall.png" width="288" height="128"/>
 <tile id="0" type="decoration"/>
 <tile id="1" type="decoration"/>
 <tile id="2" type="decoration"/>
 <tile id="3" type="decoration"/>
 <tile id="4" type="decoration"/>
 <tile id="5" type="decoration"/>
 <tile id="6" type="decoration"/>
 <tile id="7" type="decoration"/>
 <tile id="8" type="decoration"/>
 <tile id="9" type="decoration"/>
 <tile id="10" type="decoration"/>
 <tile id="11" type="decoration"/>
 <tile id="12" type="decoration"/>
 <tile id="13" type="decoration"/>
 <tile id="14" type="decoration"/>
 <tile id="15" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="24" height="32"/>
  </objectgroup>
 </tile>
 <tile id="16" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="32" height="32"/>
  </objectgroup>
 </tile>
 <tile id="17" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="24" height="32"/>
  </objectgroup>
 </tile>
 <tile id="18" type="decoration"/>
 <tile id="19" type="decoration"/>
 <tile id="20" type="decoration"/>
 <tile id="21" type="decoration"/>
 <tile id="22" type="decoration"/>
 <tile id="23" type="decoration"/>
 <tile id="24" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="24" height="32"/>
  </objectgroup>
 </tile>
 <tile id="25" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="32" height="32"/>
  </objectgroup>
 </tile>
 <tile id="26" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="24" height="32"/>
  </objectgroup>
 </tile>
 <tile id="27" type="decoration"/>
 <tile id="28" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="0" width="22" height="28"/>
  </objectgroup>
 </tile>
 <tile id="29" type="decoration"/>
 <tile id="30" type="decoration"/>
 <tile id="31" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="0" width="22" height="28"/>
  </objectgroup>
 </tile>
 <tile id="32" type="decoration"/>
 <tile id="33" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="24" height="28"/>
  </objectgroup>
 </tile>
 <tile id="34" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="32" height="28"/>
  </objectgroup>
 </tile>
 <tile id="35" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="24" height="28"/>
  </objectgroup>
 </tile>
</tileset>
