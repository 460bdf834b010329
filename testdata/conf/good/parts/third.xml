<configuration>
  <property><name>beside.outermost</name><value>yes</value></property>
</configuration>
