<configuration>
  <property><name>a</name><value>é</value></property>
</configuration>
