<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="64" tileheight="52" tilecount="3" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="32" height="40" source="tree.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="11" y="31" width="10" height="7"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <image width="64" height="52" source="cottage.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="6" y="20" width="52" height="29"/>
  </objectgroup>
 </tile>
 <tile id="2" type="Apple">
  <image width="16" height="16" source="apple.png"/>
 </tile>
</tileset>
