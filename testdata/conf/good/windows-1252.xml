<?xml version='1.0' encoding='windows-1252'?>
<configuration>
  <property><name>text</name><value>é€</value></property>
</configuration>
