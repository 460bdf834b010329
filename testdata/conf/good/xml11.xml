<?xml version="1.1"?>
<configuration>
  <property><name>delimiter</name><value>&#1;&#x1f;</value></property>
</configuration>
