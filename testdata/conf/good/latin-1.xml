<?xml version="1.0" encoding="iso-8859-1"?>
<configuration>
  <property><name>text</name><value>é€</value></property>
</configuration>
