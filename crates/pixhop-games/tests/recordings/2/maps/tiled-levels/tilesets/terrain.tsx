<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="32" tileheight="32" tilecount="120" columns="12">
 <image source="terrain.png" width="384" height="320"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="solid" probability="0.03"/>
 <tile id="41" type="solid" probability="0.08"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44" type="solid"/>
 <tile id="45" type="solid"/>
 <tile id="46" type="solid" probability="0.03"/>
 <tile id="47" type="solid" probability="0.08"/>
 <tile id="48" type="one_way">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="32" height="10"/>
  </objectgroup>
 </tile>
 <tile id="49" type="one_way">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="32" height="10"/>
  </objectgroup>
 </tile>
 <tile id="50" type="one_way">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="32" height="10"/>
  </objectgroup>
 </tile>
 <tile id="51" type="one_way">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="32" height="10"/>
  </objectgroup>
 </tile>
 <tile id="52" type="ladder"/>
 <tile id="53" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="20" width="26" height="12"/>
  </objectgroup>
 </tile>
 <tile id="54" type="solid"/>
 <tile id="55" type="decoration"/>
 <tile id="56" type="decoration"/>
 <tile id="57" type="decoration"/>
 <tile id="58" type="decoration"/>
 <tile id="59" type="decoration"/>
 <tile id="60" type="decoration"/>
 <tile id="61" type="decoration"/>
 <tile id="62" type="decoration"/>
 <tile id="63" type="decoration"/>
 <tile id="64" type="decoration"/>
 <tile id="65" type="decoration"/>
 <tile id="66" type="decoration"/>
 <tile id="67" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="6" width="22" height="26"/>
  </objectgroup>
 </tile>
 <tile id="68" type="decoration"/>
 <tile id="69" type="decoration"/>
 <tile id="70" type="decoration"/>
 <tile id="71" type="decoration"/>
 <tile id="72" type="decoration"/>
 <tile id="73" type="decoration"/>
 <tile id="74" type="decoration"/>
 <tile id="75" type="decoration"/>
 <tile id="76" type="decoration"/>
 <tile id="77" type="decoration"/>
 <tile id="78" type="decoration"/>
 <tile id="79" type="decoration"/>
 <tile id="80" type="decoration"/>
 <tile id="81" type="decoration"/>
 <tile id="82" type="decoration"/>
 <tile id="83" type="decoration"/>
 <tile id="84" type="decoration"/>
 <tile id="85" type="decoration"/>
 <tile id="86" type="decoration"/>
 <tile id="87" type="decoration"/>
 <tile id="88" type="decoration"/>
 <tile id="89" type="decoration"/>
 <tile id="90" type="decoration"/>
 <tile id="91" type="decoration"/>
 <tile id="92" type="decoration"/>
 <tile id="93" type="decoration"/>
 <tile id="94" type="decoration"/>
 <tile id="95" type="decoration"/>
 <tile id="96" type="decoration"/>
 <tile id="97" type="decoration"/>
 <tile id="98" type="decoration"/>
 <tile id="99" type="decoration"/>
 <tile id="100" type="decoration"/>
 <tile id="101" type="decoration"/>
 <tile id="102" type="decoration"/>
 <tile id="103" type="decoration"/>
 <tile id="104" type="decoration"/>
 <tile id="105" type="decoration"/>
 <tile id="106" type="decoration"/>
 <tile id="107" type="decoration"/>
 <tile id="108" type="decoration"/>
 <tile id="109" type="decoration"/>
 <tile id="110" type="decoration"/>
 <tile id="111" type="decoration"/>
 <tile id="112" type="decoration"/>
 <tile id="113" type="decoration"/>
 <tile id="114" type="decoration"/>
 <tile id="115" type="decoration"/>
 <tile id="116" type="decoration"/>
 <tile id="117" type="decoration"/>
 <tile id="118" type="decoration"/>
 <tile id="119" type="decoration"/>
 <wangsets>
  <wangset name="Grassy earth" type="corner" tile="39">
   <wangcolor name="Grassy earth" color="#7cc44f" tile="39" probability="1"/>
   <wangtile tileid="0" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="1" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="2" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="4" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="5" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="12" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="13" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="14" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="16" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="17" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="24" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="25" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="26" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="28" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="29" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="40" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="41" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Mossy rock" type="corner" tile="45">
   <wangcolor name="Mossy rock" color="#35a3a0" tile="45" probability="1"/>
   <wangtile tileid="6" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="7" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="8" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="10" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="11" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="18" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="19" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="20" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="22" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="23" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="30" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="31" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="32" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="34" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="35" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="46" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="47" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
