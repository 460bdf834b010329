<?xml version="1.0" encoding="GBK"?>
<configuration>
  <property><name>text</name><value>北京</value></property>
</configuration>
