<?xml version="1.0"?>
<!DOCTYPE configuration [
  <!ENTITY host "nn">
  <!ENTITY url 'hdfs://&host;:8020/?a&amp;b'>
]>
<configuration>
  <property><name>address</name><value>&url;</value></property>
  <property name="attribute" value="&host;"/>
</configuration>
