<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="48" tileheight="48" tilecount="40" columns="8">
 <image source="terrain.png" width="384" height="240"/>
 <tile id="4" type="solid"><objectgroup><object id="1" x="0" y="0"><polygon points="0,48 48,0 48,48"/></object></objectgroup></tile>
 <tile id="5" type="solid"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 48,48 0,48"/></object></objectgroup></tile>
 <tile id="15" type="ladder"></tile>
 <tile id="16" type="one_way"><objectgroup><object id="1" x="0" y="0" width="48" height="16"/></objectgroup></tile>
 <tile id="17" type="one_way"><objectgroup><object id="1" x="0" y="0" width="48" height="16"/></objectgroup></tile>
 <tile id="18" type="one_way"><objectgroup><object id="1" x="0" y="0" width="48" height="16"/></objectgroup></tile>
 <tile id="19" type="hazard"><objectgroup><object id="1" x="8" y="30" width="32" height="18"/></objectgroup></tile>
 <tile id="20" type="spring"><objectgroup><object id="1" x="6" y="26" width="36" height="22"/></objectgroup></tile>
 <tile id="23" type="checkpoint"></tile>
 <tile id="24" type="enemy"><objectgroup><object id="1" x="4" y="16" width="40" height="32"/></objectgroup><animation><frame tileid="24" duration="150"/><frame tileid="25" duration="150"/><frame tileid="26" duration="150"/><frame tileid="25" duration="150"/></animation></tile>
 <tile id="30" type="goal"><objectgroup><object id="1" x="16" y="8" width="16" height="40"/></objectgroup></tile>
</tileset>
