<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="terrain" tilewidth="16" tileheight="16" tilecount="112" columns="16">
 <image source="terrain.png" width="256" height="112"/>
 <tile id="4">
  <animation>
   <frame tileid="4" duration="600"/>
   <frame tileid="5" duration="600"/>
  </animation>
 </tile>
 <tile id="6">
  <animation>
   <frame tileid="7" duration="700"/>
   <frame tileid="6" duration="700"/>
  </animation>
 </tile>
 <tile id="8">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="6" width="14" height="8"/>
  </objectgroup>
 </tile>
 <tile id="10">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="6"/>
  </objectgroup>
 </tile>
 <tile id="11">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="35">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="47">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="49">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="49" duration="250"/>
   <frame tileid="65" duration="250"/>
   <frame tileid="81" duration="250"/>
   <frame tileid="97" duration="250"/>
  </animation>
 </tile>
 <tile id="50">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="50" duration="250"/>
   <frame tileid="66" duration="250"/>
   <frame tileid="82" duration="250"/>
   <frame tileid="98" duration="250"/>
  </animation>
 </tile>
 <tile id="51">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="51" duration="250"/>
   <frame tileid="67" duration="250"/>
   <frame tileid="83" duration="250"/>
   <frame tileid="99" duration="250"/>
  </animation>
 </tile>
 <tile id="52">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="52" duration="250"/>
   <frame tileid="68" duration="250"/>
   <frame tileid="84" duration="250"/>
   <frame tileid="100" duration="250"/>
  </animation>
 </tile>
 <tile id="53">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="53" duration="250"/>
   <frame tileid="69" duration="250"/>
   <frame tileid="85" duration="250"/>
   <frame tileid="101" duration="250"/>
  </animation>
 </tile>
 <tile id="54">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="54" duration="250"/>
   <frame tileid="70" duration="250"/>
   <frame tileid="86" duration="250"/>
   <frame tileid="102" duration="250"/>
  </animation>
 </tile>
 <tile id="55">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="55" duration="250"/>
   <frame tileid="71" duration="250"/>
   <frame tileid="87" duration="250"/>
   <frame tileid="103" duration="250"/>
  </animation>
 </tile>
 <tile id="56">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="56" duration="250"/>
   <frame tileid="72" duration="250"/>
   <frame tileid="88" duration="250"/>
   <frame tileid="104" duration="250"/>
  </animation>
 </tile>
 <tile id="57">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="57" duration="250"/>
   <frame tileid="73" duration="250"/>
   <frame tileid="89" duration="250"/>
   <frame tileid="105" duration="250"/>
  </animation>
 </tile>
 <tile id="58">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="58" duration="250"/>
   <frame tileid="74" duration="250"/>
   <frame tileid="90" duration="250"/>
   <frame tileid="106" duration="250"/>
  </animation>
 </tile>
 <tile id="59">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="59" duration="250"/>
   <frame tileid="75" duration="250"/>
   <frame tileid="91" duration="250"/>
   <frame tileid="107" duration="250"/>
  </animation>
 </tile>
 <tile id="60">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="60" duration="250"/>
   <frame tileid="76" duration="250"/>
   <frame tileid="92" duration="250"/>
   <frame tileid="108" duration="250"/>
  </animation>
 </tile>
 <tile id="61">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
   <object id="2" x="0" y="8" width="16" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="61" duration="250"/>
   <frame tileid="77" duration="250"/>
   <frame tileid="93" duration="250"/>
   <frame tileid="109" duration="250"/>
  </animation>
 </tile>
 <tile id="62">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="8"/>
   <object id="2" x="0" y="8" width="16" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="62" duration="250"/>
   <frame tileid="78" duration="250"/>
   <frame tileid="94" duration="250"/>
   <frame tileid="110" duration="250"/>
  </animation>
 </tile>
 <tile id="63">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="63" duration="250"/>
   <frame tileid="79" duration="250"/>
   <frame tileid="95" duration="250"/>
   <frame tileid="111" duration="250"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Path" type="corner" tile="31">
   <wangcolor name="Path" color="#e8b98f" tile="31" probability="1"/>
   <wangtile tileid="17" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="18" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="19" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="20" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="21" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="22" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="23" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="24" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="25" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="26" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="27" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="28" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="29" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="30" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="31" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Mud" type="corner" tile="47">
   <wangcolor name="Mud" color="#9c6142" tile="47" probability="1"/>
   <wangtile tileid="33" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="34" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="35" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="36" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="37" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="38" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="39" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="40" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="41" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="42" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="43" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="44" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="45" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="46" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="47" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Water" type="corner" tile="63">
   <wangcolor name="Water" color="#3f9be0" tile="63" probability="1"/>
   <wangtile tileid="49" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="50" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="51" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="52" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="53" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="54" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="55" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="56" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="57" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="58" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="59" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="60" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="61" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="62" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="63" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
