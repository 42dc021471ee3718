<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-wyrdtable">
    <comment>Wyrdtable campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="wyrdtable"/>
    <glob pattern="*.wyrd"/>
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="Wyrd"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
