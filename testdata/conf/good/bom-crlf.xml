<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>text</name><value>é
北京</value></property>
</configuration>
