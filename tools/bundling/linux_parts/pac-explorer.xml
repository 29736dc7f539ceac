<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pac-explorer-scene">
    <comment>PAC Explorer scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="pac-explorer"/>
    <glob pattern="*.pac"/>
    <!-- Proxy scripts end in .pac too. -->
    <magic priority="60">
      <match type="string" offset="0:40" value="&quot;pac-explorer scene&quot;"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-pac-explorer-lesson">
    <comment>PAC Explorer lesson</comment>
    <sub-class-of type="application/json"/>
    <icon name="pac-explorer"/>
    <glob pattern="*.paclesson"/>
  </mime-type>
</mime-info>
