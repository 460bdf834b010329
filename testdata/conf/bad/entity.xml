<configuration>
  <property><name>a</name><value>&nbsp;</value></property>
</configuration>
