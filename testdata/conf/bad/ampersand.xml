<configuration>
  <property><name>url</name><value>jdbc:mysql://db/x?a=1&b=2</value></property>
</configuration>
