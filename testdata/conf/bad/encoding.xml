<?xml version="1.0" encoding="klingon"?>
<configuration>
</configuration>
